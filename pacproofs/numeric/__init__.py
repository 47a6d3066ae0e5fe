"""Values of terms, and points that meet hypotheses. They steer the searches, and prove nothing."""
