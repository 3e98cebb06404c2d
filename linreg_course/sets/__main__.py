"""Records this course's sets as released. Run it only for a package that students will install."""

from ..course import Course
from . import draws, released, solution_file

if __name__ == "__main__":
    for path in Course.here().solutions:
        solution = solution_file.load(path)
        released.add(solution.name, solution.key_text, draws.digest(solution))
