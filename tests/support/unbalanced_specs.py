"""Small specs with a known balance problem."""

UNGUARDED_GOAL_SPEC = """
nodes: {S: {role: start}, A: , G: {role: goal}, P: , Q: , R: , T: }
paths: [[S, A, 3], [A, G, 3], [A, P, 3], [P, Q, 1], [Q, R, 3], [R, T, 3], [T, P, 3]]
patrols: {red: [R, T, P, Q]}
"""
