"""A pupil's plan on a river: the view that it is given, attempts, trials and their replays."""
