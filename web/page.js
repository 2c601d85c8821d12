// Every page loads this. Whatever is large is imported only when it is first needed.
