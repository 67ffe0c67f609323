"""The Ensemble widget's learner, model and work, in Orange's terms."""
