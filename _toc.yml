format: jb-book
root: book/index
parts:
  - caption: Before you start
    chapters:
      - file: book/00-tour
      - file: book/preface
  - caption: "Part I: From the margin to a working SVM"
    numbered: 2
    chapters:
      - file: book/01-which-line
      - file: book/02-primal
      - file: book/03-lagrange
      - file: book/04-dual
      - file: book/05-gradient-ascent
      - file: book/06-projected-ascent
  - caption: "Part II: The SVM that people use"
    numbered: 2
    chapters:
      - file: book/07-soft-margin
      - file: book/08-kernels
      - file: book/09-choosing
      - file: book/10-own-data
  - caption: "Part III: Further"
    numbered: 2
    chapters:
      - file: book/11-convex-hulls
      - file: book/12-smo
      - file: book/13-newton
      - file: book/14-regression
  - caption: "Part IV: Kernel methods and beyond"
    numbered: 2
    chapters:
      - file: book/15-generalisation
      - file: book/16-kernel-methods
      - file: book/17-text
  - caption: Appendices
    chapters:
      - file: book/playground
      - file: book/appendices/mathematics
      - file: book/appendices/notation
      - file: book/appendices/derivation
      - file: book/appendices/questions
      - file: book/appendices/api
      - file: book/appendices/references
  - caption: For instructors
    chapters:
      - file: book/teaching/guide
      - file: book/teaching/classes
      - file: book/teaching/assignments
      - file: book/teaching/exam
