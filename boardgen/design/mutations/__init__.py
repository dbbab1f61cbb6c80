"""Mutation operators on a mission. The generator samples them, and the advice enumerates them."""
