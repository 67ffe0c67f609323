"""Orange's tables, learners and models, to and from the core."""
