import pytest

from tools.search import plain_formula


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"\alpha_i \ge 0", "αᵢ ≥ 0"),
        (r"\tfrac12 \lVert w \rVert^2", "1/2 ‖ w ‖²"),
        (r"Q_{ij} \ne 10^{-9}", "Qᵢⱼ ≠ 10⁻⁹"),
        (r"\alpha^* \cdot X^\top", "α* · Xᵀ"),
        (r"\alpha_y", "α_y"),
    ],
)
def test_an_excerpt_has_a_formula_in_unicode(tex, plain):
    assert plain_formula(tex).replace(" ", "") == plain.replace(" ", "")
