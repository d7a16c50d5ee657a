"""What a finished run can teach: a verdict on its end, its accuracy, and its costly trays as lessons."""
