"""Exam papers with fresh numbers. This package holds the answers, so the site's wheel omits it."""
