"""How the command's pages and the slides are filled in."""

import jinja2


def html_templates(package: str) -> jinja2.Environment:
    """The package's folder `templates`. Values are escaped, and an unknown name is an error."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
