"""Layout of hex boards: patrol lines, arrows, badges, signs and rooms."""
