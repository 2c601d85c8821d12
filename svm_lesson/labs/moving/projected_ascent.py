"""Chapter 6: the shift of the projection, until the imbalance is zero."""

import numpy as np

from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene
from svm_lesson.solvers.projection import shift_and_clip


def find_the_shift() -> MovingFigure:
    """Four multipliers as they are shifted and clipped, beside their imbalance."""
    v, y = np.array([5.0, 4.0, -2.0, 3.0]), np.array([1.0, 1.0, 1.0, -1.0])
    shifts, index = np.arange(-16, 25) / 4, np.arange(4)
    imbalances = [y @ shift_and_clip(v, y, shift) for shift in shifts]

    def scene(shift: float) -> Scene:
        alpha = shift_and_clip(v, y, shift)
        imbalance = float(y @ alpha)

        bars = Panel(
            (-0.6, 3.6), (-8.8, 9.8), ("point", "multiplier"), xticks={i: str(i) for i in range(4)}
        )
        bars.bars(index[y > 0], alpha[y > 0], "orange", width=0.6, label="α, label +1")
        bars.bars(index[y < 0], alpha[y < 0], "blue", width=0.6, label="α, label −1")
        bars.horizontal(0, stroke="thin")
        bars.rings(np.column_stack([index, v - shift * y]), label="before the clip", size=0.7)

        graph = Panel((-4.3, 6.3), (-10, 20), ("shift s", "imbalance h(s)"))
        graph.horizontal(0, stroke="thin")
        graph.curve(shifts, imbalances, "purple")
        graph.crosses([(s, y @ shift_and_clip(v, y, s)) for s in y * v], label="kink")
        graph.dots([shift, imbalance], "purple", size=1.3)
        graph.handle([shift, imbalance])

        if imbalance > 0:
            caption = "Class +1 has the larger total. Raise the shift."
        elif imbalance < 0:
            caption = "Class −1 has the larger total. Lower the shift."
        else:
            caption = "The totals are equal, so both constraints hold."
        numbers = {"α": f"({', '.join(f'{a:g}' for a in alpha)})", "imbalance": f"{imbalance:z.2f}"}
        lamps = {
            "no multiplier is negative": alpha.min() >= 0,
            "the imbalance is zero": imbalance == 0,
        }
        return Scene([bars, graph], numbers, lamps, caption)

    return MovingFigure(
        title="Find the shift",
        alt="Four multipliers as bars, and their imbalance as a falling line with four kinks. "
        "Raising the shift lowers the bars of class +1 and lifts that of class −1, and no bar goes "
        "below zero. The imbalance is zero at a shift of 2.",
        sliders=[Slider("shift s", shifts, start=0, show="{:z.2f}")],
        scene=scene,
    )
