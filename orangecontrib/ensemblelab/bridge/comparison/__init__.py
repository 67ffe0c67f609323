"""Split Comparator's study on Orange's tables and learners."""
