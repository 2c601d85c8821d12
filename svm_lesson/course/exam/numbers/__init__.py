"""For each file of wording, the functions that pick its questions' numbers and do the working.

A function returns its variables, for the wording to use. What it `need`s keeps the structure of
the question, keeps the numbers small, and rules out the coincidences that reward a wrong method.

A released function must go on picking the same numbers, so that a code gives the same paper.
"""
