"""Model Ranker's work, in Orange's terms."""
