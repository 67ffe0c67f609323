"""The benchmark study and its algorithms, on Orange's tables and learners."""
