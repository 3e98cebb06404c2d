# To drop or reorder lessons, edit this file alone: docs/adapting.md.
format: jb-book
root: book/index
parts:
  - caption: The core course
    numbered: 1
    chapters:
      - file: book/prediction
        sections: [{file: exercises/prediction}]
      - file: book/variance
        sections: [{file: exercises/variance}]
      - file: book/covariance
        sections: [{file: exercises/covariance}]
      - file: book/least_squares
        sections: [{file: exercises/least_squares}]
      - file: book/derivation
        sections: [{file: exercises/derivation}]
      - file: book/evaluation
        sections: [{file: exercises/evaluation}]
      - file: book/inference
        sections: [{file: exercises/inference}]
      - file: book/iris
        sections: [{file: exercises/iris}]
      - file: book/multiple_regression
        sections: [{file: exercises/multiple_regression}]
  - caption: Going further
    numbered: 1
    chapters:
      - file: book/gradient_descent
        sections: [{file: exercises/gradient_descent}]
      - file: book/regression_to_the_mean
        sections: [{file: exercises/regression_to_the_mean}]
      - file: book/resampling
        sections: [{file: exercises/resampling}]
      - file: book/prediction_intervals
        sections: [{file: exercises/prediction_intervals}]
      - file: book/diagnostics
        sections: [{file: exercises/diagnostics}]
      - file: book/groups
        sections: [{file: exercises/groups}]
      - file: book/flexibility
        sections: [{file: exercises/flexibility}]
      - file: book/audit
        sections: [{file: exercises/audit}]
  - caption: Towards a second course
    numbered: 1
    chapters:
      - file: book/geometry
        sections: [{file: exercises/geometry}]
      - file: book/likelihood
        sections: [{file: exercises/likelihood}]
      - file: book/weights
        sections: [{file: exercises/weights}]
      - file: book/dependence
        sections: [{file: exercises/dependence}]
      - file: book/imperfect_data
        sections: [{file: exercises/imperfect_data}]
      - file: book/planning
        sections: [{file: exercises/planning}]
      - file: book/logistic
        sections: [{file: exercises/logistic}]
  - caption: Appendices
    chapters:
      - file: book/worked_example
      - file: book/practice
      - file: book/progress
      - file: book/formulas
      - file: book/glossary
      - file: book/data
      - file: book/helpers
      - file: book/other_software
      - file: book/running
      - file: book/instructors
