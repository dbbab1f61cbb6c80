"""Assembles content streams into a PDF file, using reportlab's object model."""

from collections.abc import Sequence
from itertools import pairwise

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFDocument, PDFObjectReference, PDFStream, PDFString

from boardgen.graphics.backends.pdf_content import POINTS_PER_MM, ContentStream, ContentWriter
from boardgen.graphics.backends.pdf_fonts import make_flate_stream, make_font_object
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.translation import get_current_language
from boardgen.model.images import Bitmap
from boardgen.model.print_settings import Size

_PDF_VERSION = (1, 4)  # the first with transparency


def render_pdf(
    pages: Sequence[Drawing], title: str, author: str, writer: ContentWriter | None = None, paper: Size | None = None
) -> bytes:
    """Return `pages` as a PDF, each centered on `paper` if given. Files can share a `writer`'s cache."""
    writer = writer or ContentWriter()
    contents = writer.render_pages(pages)
    builder = _PdfBuilder(writer)
    bookmarks = []
    for page, content in zip(pages, contents):
        page_reference = builder.add_page(page, content, paper or page.size)
        if page.bookmark:
            bookmarks.append((page.bookmark, page_reference))
    document = builder.document
    document.Catalog.Outlines = builder.make_outline(bookmarks) if bookmarks else None
    document.Catalog.ViewerPreferences = PDFDictionary({"PrintScaling": "/None"})
    document.Catalog.Lang = PDFString(get_current_language())
    document.info.title = title
    document.info.author = author
    document.info.subject = ""
    document.info.creator = "boardgen"
    document.info.digest(document.signature)
    data: bytes = document.format()
    return data


def _format_array(*values: float) -> str:
    return "[" + " ".join(f"{value:.4f}" for value in values) + "]"


def _make_image_object(bitmap: Bitmap) -> PDFStream:
    width, height = bitmap.size
    common_entries = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height, "BitsPerComponent": 8}
    entries = {**common_entries, "ColorSpace": "/DeviceRGB"}
    if bitmap.alpha_data:
        entries["SMask"] = make_flate_stream(bitmap.alpha_data, **common_entries, ColorSpace="/DeviceGray")
    entries["Filter"] = "/DCTDecode" if bitmap.is_jpeg else "/FlateDecode"
    return PDFStream(PDFDictionary(entries), bitmap.color_data)


class _PdfBuilder:
    """Builds one PDF file, with only the fonts, forms and images that its pages use."""

    def __init__(self, writer: ContentWriter) -> None:
        self.writer = writer
        self.document = PDFDocument(invariant=1, pdfVersion=_PDF_VERSION)
        self.fonts = {font.name: font for font in writer.text_writer.fonts.values()}
        self.images = {name: bitmap for bitmap, name in writer.image_names.items()}
        self.resource_references: dict[str, tuple[str, PDFObjectReference]] = {}

    def add_page(self, page: Drawing, content: ContentStream, paper: Size) -> PDFObjectReference:
        bleed = page.bleed * POINTS_PER_MM
        width, height = ((side + 2 * page.bleed) * POINTS_PER_MM for side in paper)
        streams = make_flate_stream(content.compressed)
        if paper != page.size:
            x_offset, y_offset = ((outer - inner) / 2 * POINTS_PER_MM for outer, inner in zip(paper, page.size))
            streams = PDFArray([PDFStream(content=f"1 0 0 1 {x_offset:.4f} {y_offset:.4f} cm\n"), streams])
        entries = {
            "Type": "/Page",
            "Parent": self.document.Reference(self.document.Pages),
            "MediaBox": _format_array(0, 0, width, height),
            "BleedBox": _format_array(0, 0, width, height),
            "TrimBox": _format_array(bleed, bleed, width - bleed, height - bleed),
            "Resources": self.make_resource_dictionary(content),
            "Contents": streams,
        }
        page_reference = self.document.Reference(PDFDictionary(entries))
        self.document.Pages.addPage(page_reference)
        return page_reference

    def make_resource_dictionary(self, content: ContentStream) -> PDFDictionary:
        references_by_kind: dict[str, dict[str, PDFObjectReference]] = {"Font": {}}
        for name in sorted(content.resource_names):
            if name not in self.resource_references:
                kind, resource = self.make_resource(name)
                self.resource_references[name] = kind, self.document.Reference(resource)
            kind, reference = self.resource_references[name]
            references_by_kind.setdefault(kind, {})[name] = reference
        return PDFDictionary({kind: PDFDictionary(references) for kind, references in references_by_kind.items()})

    def make_resource(self, name: str) -> tuple[str, PDFDictionary | PDFStream]:
        if name in self.fonts:
            return "Font", make_font_object(self.document, self.fonts[name])
        if name in self.images:
            return "XObject", _make_image_object(self.images[name])
        if name in self.writer.opacities:
            opacity = self.writer.opacities[name]
            return "ExtGState", PDFDictionary({"ca": opacity, "CA": opacity})
        content, box = self.writer.forms[name]
        entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": _format_array(*box)}
        return "XObject", make_flate_stream(
            content.compressed, **entries, Resources=self.make_resource_dictionary(content)
        )

    def make_outline(self, bookmarks: list[tuple[str, PDFObjectReference]]) -> PDFDictionary:
        make_reference = self.document.Reference
        root = PDFDictionary({"Type": "/Outlines", "Count": len(bookmarks)})
        items = [
            PDFDictionary({"Title": PDFString(title), "Parent": make_reference(root), "Dest": PDFArray([page, "/Fit"])})
            for title, page in bookmarks
        ]
        for previous_item, next_item in pairwise(items):
            previous_item["Next"] = make_reference(next_item)
            next_item["Prev"] = make_reference(previous_item)
        root["First"] = make_reference(items[0])
        root["Last"] = make_reference(items[-1])
        return root
