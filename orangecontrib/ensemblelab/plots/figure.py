"""A view for drawings made of text and shapes, in the colours of the current theme."""

from __future__ import annotations

import html
from collections.abc import Callable, Sequence
from typing import Any

from AnyQt.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from AnyQt.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPalette, QPen, QTransform
from AnyQt.QtWidgets import QFrame, QGraphicsItem, QGraphicsScene, QGraphicsView

#: Okabe and Ito's colours, which people with any colour blindness can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#999999")
_KEY = 0
_MARGIN = 12
_SMALLEST, _LARGEST = 0.7, 1.25


def tooltip(*lines: str) -> str:
    """Return a tooltip that shows these lines as they are, whatever markup they seem to hold."""
    return f'<p style="white-space: pre-wrap">{"<br>".join(map(html.escape, lines))}</p>'


def blues(share: float) -> QColor:
    """Return a shade from almost white at 0 to dark blue at 1."""
    share = min(1.0, max(0.0, share))
    ends = zip((240, 246, 252), (8, 69, 148), strict=True)
    return QColor(*(round(light + share * (dark - light)) for light, dark in ends))


def ink_on(colour: QColor | str) -> QColor:
    """Return black or white, whichever reads better on the colour."""
    red, green, blue, _ = QColor(colour).getRgb()
    return QColor("black" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "white")


class Sheet:
    """What a drawing is made on. y grows downwards, and the unit is a pixel at normal size.

    Each shape takes `tip`, the lines of its tooltip, and `key`, which a click on it reports.
    """

    def __init__(self, scene: QGraphicsScene, palette: QPalette, font: QFont) -> None:
        self.scene = scene
        self.ink = palette.color(QPalette.Text)
        self.paper = palette.color(QPalette.Base)
        self.faint = QColor(self.ink)
        self.faint.setAlpha(60)
        self._fonts = {False: font, True: QFont(font)}
        self._fonts[True].setBold(True)
        self._metrics = {bold: QFontMetricsF(each) for bold, each in self._fonts.items()}
        self.line_height = self._metrics[False].height()

    def width(self, text: str, bold: bool = False) -> float:
        """Return how wide a text would be."""
        return self._metrics[bold].horizontalAdvance(text)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        anchor: float = 0,
        *,
        bold: bool = False,
        colour: QColor | str | None = None,
        angle: float = 0,
        max_width: float | None = None,
        tip: Sequence[str] = (),
        key: Any = None,
    ) -> QGraphicsItem:
        """Write plain text centred on y. `anchor` puts its start (0), middle or end (1) at x."""
        if max_width is not None and self.width(text, bold) > max_width:
            tip = tip or [text]
            text = self._metrics[bold].elidedText(text, Qt.ElideMiddle, max_width)
        item = self.scene.addSimpleText(text, self._fonts[bold])
        item.setBrush(QColor(self.ink if colour is None else colour))
        box = item.boundingRect()
        shift = (-anchor * box.width(), -box.height() / 2)
        item.setTransform(QTransform().translate(x, y).rotate(-angle).translate(*shift))
        return _marked(item, tip, key)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: QColor | str | None,
        *,
        outline: QColor | str | None = None,
        round: bool = False,
        tip: Sequence[str] = (),
        key: Any = None,
    ) -> QGraphicsItem:
        """Draw a rectangle, or the ellipse inside it, from its top left corner."""
        pen = QPen(Qt.NoPen) if outline is None else QPen(QColor(outline), 1)
        brush = QBrush() if fill is None else QBrush(QColor(fill))
        add = self.scene.addEllipse if round else self.scene.addRect
        return _marked(add(QRectF(x, y, width, height), pen, brush), tip, key)

    def line(
        self,
        *points: tuple[float, float],
        colour: QColor | str | None = None,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        """Join the points with straight lines."""
        style = Qt.DashLine if dashed else Qt.SolidLine
        pen = QPen(QColor(self.ink if colour is None else colour), width, style)
        for index in range(len(points) - 1):
            self.scene.addLine(*points[index], *points[index + 1], pen)

    def legend(self, x: float, y: float, entries: Sequence[tuple[str, QColor | str]]) -> None:
        """Write a row of labelled swatches."""
        for label, colour in entries:
            self.box(x, y - 6, 12, 12, colour, outline=self.faint)
            self.text(x + 17, y, label, max_width=160)
            x += min(160, self.width(label)) + 32


def _marked(item: QGraphicsItem, tip: Sequence[str], key: Any) -> QGraphicsItem:
    if tip:
        item.setToolTip(tooltip(*tip))
    if key is not None:
        item.setData(_KEY, key)
        item.setCursor(Qt.PointingHandCursor)
    return item


class Figure(QGraphicsView):
    """Shows a drawing, fitted to the view while it stays legible and scrolled beyond that."""

    #: The key of the clicked shape, or None for empty space; and whether Ctrl or Shift was down.
    clicked = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self._drawing: Callable[[Sheet], object] | None = None
        self._stale = False
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.NoIndex)
        self.setRenderHints(QPainter.Antialiasing | QPainter.TextAntialiasing)
        self.setFrameShape(QFrame.NoFrame)
        self.setTransformationAnchor(QGraphicsView.NoAnchor)  # Rescaling must not scroll.

    @property
    def is_empty(self) -> bool:
        return self._drawing is None

    def draw(self, drawing: Callable[[Sheet], object] | None) -> None:
        """Replace the drawing. It is made only when it is shown or exported."""
        self._drawing, self._stale = drawing, True
        if self.isVisible():
            self.picture()

    def picture(self) -> QGraphicsScene:
        """Return the finished drawing, in the form that Orange saves and reports."""
        scene = self.scene()
        if self._stale:
            self._stale = False
            scene.clear()
            palette = QPalette(self.palette())
            palette.setCurrentColorGroup(QPalette.Active)  # The tabs may still be disabled.
            scene.setPalette(palette)
            scene.setBackgroundBrush(palette.color(QPalette.Base))
            if self._drawing is not None:
                self._drawing(Sheet(scene, palette, self.font()))
            bounds = scene.itemsBoundingRect()
            scene.setSceneRect(bounds.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
            self._fit()
        return scene

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.picture()

    def resizeEvent(self, event: QEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.PaletteChange, QEvent.FontChange):
            self.draw(self._drawing)

    def mousePressEvent(self, event: Any) -> None:
        if event.button() == Qt.LeftButton:
            place: QPointF = self.mapToScene(event.pos())
            keys = (item.data(_KEY) for item in self.scene().items(place))
            extend = bool(event.modifiers() & (Qt.ControlModifier | Qt.ShiftModifier))
            self.clicked.emit(next((key for key in keys if key is not None), None), extend)

    def _fit(self) -> None:
        # The room is measured without scroll bars, or their coming and going would never settle.
        area, room = self.scene().sceneRect(), self.maximumViewportSize()
        if not area.isEmpty():
            across, down = (room.width() - 4) / area.width(), (room.height() - 4) / area.height()
            scale = min(across, down, _LARGEST)
            if scale < _SMALLEST:
                scale = max(_SMALLEST, min(1.0, (room.width() - 24) / area.width()))
            bar = self.verticalScrollBar()
            at_top = bar.value() == bar.minimum()
            self.setTransform(QTransform.fromScale(scale, scale))
            if at_top:
                bar.setValue(bar.minimum())
