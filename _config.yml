title: Support Vector Machines, Step by Step
author: the svm-lesson authors
copyright: "2026"

repository:
  # The public address, as https://github.com/OWNER/NAME. Run `make refresh` after changing it.
  url: ""

# The chapters that show their solutions: all, none, or numbers such as 1-4, 6.
solutions: all

only_build_toc_files: true

execute:
  execute_notebooks: "off"  # tools/build.py has run them.
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

bibtex_bibfiles: [book/references.bib]

html:
  favicon: book/_static/icon.svg
  # The site's address, if it is not the repository's GitHub Pages. Run `make refresh` after changing it.
  baseurl: ""
  extra_footer: The text is licensed CC BY 4.0, and the code MIT.

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_exercise
  local_extensions:
    tools.docstrings: .
    tools.no_widgets: .
    tools.picture_files: .
    tools.sphinx_site: .
  recursive_update: true
  config:
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    autodoc_typehints: none
    bibtex_reference_style: author_year
    default_role: literal
    html_additional_pages: {search: search.html}
    html_context: {default_mode: auto}
    html_static_path: [book/_static]
    html_css_files: [book.css, search.css, print.css, python.css, exercises.css]
    html_js_files: [[svm/page.js, {type: module}]]
    html_theme_options:
      back_to_top_button: false  # On a phone it would cover a figure's numbers.
      navbar_persistent: []
    mathjax_path: mathjax/mathjax.js  # From tools/mathjax.py.
    myst_heading_anchors: 3
    napoleon_attr_annotations: false
    napoleon_use_ivar: true
    nb_code_prompt_hide: Hide the code
    nb_code_prompt_show: Show the code
    nb_merge_streams: true
    nb_render_markdown_format: myst
    strip_signature_backslash: true  # Or the reference drops the last character of dual_coef_.
    toc_object_entries: false
