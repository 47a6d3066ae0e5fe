"""The formats of a report. Each renders the result of an audit, and decides nothing."""
