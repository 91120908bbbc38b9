"""The table and the chart of a comparison."""

import html
from itertools import groupby

from programs import Result


def groups(results: list[Result]) -> list[list[Result]]:
    """Each begins with Brink's result."""
    return [list(group) for _, group in groupby(results, lambda row: (row.task, row.graph))]


def figure(value: float | None, unit: float) -> str:
    if value is None:
        return ""
    return f"{value / unit:,.0f}" if value >= 100 * unit else f"{value / unit:.3g}"


def table(results: list[Result]) -> str:
    lines = ["| task | graph | program | search, ms | times Brink's | construction, s "
             "| whole process, s | peak, MB |", "| --- " * 3 + "| ---: " * 5 + "|"]
    for group in groups(results):
        for result in group:
            ratio = None if result.program.startswith("Brink") else result.search / group[0].search
            cells = [result.task, result.graph.replace("|", r"\|"), result.program,
                     figure(result.search, 1e-3), figure(ratio, 1), figure(result.construction, 1),
                     figure(result.process, 1), figure(result.peak_bytes, 1e6)]
            lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines) + "\n"


def chart(results: list[Result], title: str) -> str:
    """A bar for each peer: its search time over Brink's."""
    bars = [(f"{peer.task} {peer.graph}, {peer.program}", peer.search / group[0].search)
            for group in groups(results) for peer in group if not peer.program.startswith("Brink")]
    left, top, step = 290, 44, 22
    scale = 400 / max([1.0, *(ratio for _, ratio in bars)])
    height = top + step * len(bars) + 10
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="750" height="{height}" '
             'font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="10" y="22" font-weight="bold">{html.escape(title)}</text>']
    for row, (label, ratio) in enumerate(bars):
        y = top + row * step
        parts += [
            f'<text x="{left - 8}" y="{y + 12}" text-anchor="end">{html.escape(label)}</text>',
            f'<rect x="{left}" y="{y}" width="{ratio * scale:.0f}" height="16" fill="#3b76af"/>',
            f'<text x="{left + max(ratio, 1) * scale + 6:.0f}" y="{y + 12}">{ratio:.1f}</text>']
    parts.append(f'<path d="M{left + scale:.0f} {top - 6}V{height - 8}" stroke="black"/></svg>')
    return "\n".join(parts) + "\n"
