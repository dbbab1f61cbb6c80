"""Converts layouts to drawings (lists of shapes): boards, scenery, illustrations and tokens."""
