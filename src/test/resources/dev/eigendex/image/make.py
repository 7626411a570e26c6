"""Saves one drawing in every format with Pillow and tifffile (with imagecodecs).

These encoders are independent of the decoders tested. Run it in this folder. The files it writes
are committed.
"""

from pathlib import Path

import numpy as np
import tifffile
from PIL import Image, ImageDraw, PngImagePlugin

SIZE = (45, 34)
TURN = Image.Transpose
# What a camera stores for each EXIF orientation.
STORED = {
    2: TURN.FLIP_LEFT_RIGHT,
    3: TURN.ROTATE_180,
    4: TURN.FLIP_TOP_BOTTOM,
    5: TURN.TRANSPOSE,
    6: TURN.ROTATE_90,
    7: TURN.TRANSVERSE,
    8: TURN.ROTATE_270,
}

card = Image.new("RGB", SIZE, (150, 190, 240))
pen = ImageDraw.Draw(card)
pen.ellipse((3, 3, 20, 22), (220, 60, 40))
pen.rectangle((26, 6, 41, 14), (250, 240, 120))
pen.polygon(((18, 31), (31, 17), (43, 30)), (20, 90, 60))
pen.rectangle((0, 27, 9, 33), (0, 0, 0))
card.save("card.png")

palette = card.quantize(8)
# The black corner is transparent here, and hides magenta.
hidden = card.convert("RGBA")
ImageDraw.Draw(hidden).rectangle((0, 27, 9, 33), (255, 0, 255, 0))

for kind in ("bmp", "ppm", "tiff"):
    card.save(f"lossless/rgb.{kind}")
for kind in ("bmp", "gif", "png", "tiff"):
    palette.save(f"lossless/palette.{kind}")
for kind in ("png", "tiff", "webp"):
    hidden.save(f"lossless/alpha.{kind}", lossless=True, exact=True)
for name in ("tiff_lzw", "tiff_adobe_deflate", "packbits"):
    card.save(f"lossless/{name}.tiff", compression=name)
hidden.quantize(8).save("lossless/palette-alpha.png")
card.convert("CMYK").save("lossless/cmyk.tiff", compression="tiff_lzw")
wide = b"".join(bytes((v, v)) for v in card.tobytes())
Path("lossless/16-bit.ppm").write_bytes(b"P6 45 34 65535\n" + wide)
Path("lossless/alpha.pam").write_bytes(
    b"P7\nWIDTH 45\nHEIGHT 34\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n" + hidden.tobytes()
)

card.save("lossy/baseline.jpg", quality=95, subsampling=0)
card.save("lossy/progressive.jpg", quality=95, subsampling=0, progressive=True)
card.convert("CMYK").save("lossy/cmyk.jpg", quality=95)
card.save("lossy/jpeg.tiff", compression="jpeg", quality=95)
card.save("lossy/rgb.webp", quality=95)
card.save("lossy/hasty.webp", quality=95, method=0)
hidden.save("lossy/alpha.webp", quality=95)
card.save("lossy/animated.webp", quality=95, save_all=True, append_images=[card.rotate(9)])

for tag, turn in STORED.items():
    exif = Image.Exif()
    exif[0x0112] = tag
    stored = card.transpose(turn)
    stored.save(f"lossless/turned-{tag}.png", exif=exif)
    stored.save(f"lossy/turned-{tag}.jpg", exif=exif, quality=95, subsampling=0)
    if tag == 6:
        stored.save("lossless/turned-6.webp", exif=exif, lossless=True)
        stored.save("lossless/turned-6.tiff", exif=exif)


def xmp(attribute: str = "", element: str = "") -> bytes:
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description rdf:about="" xmlns:tiff="http://ns.adobe.com/tiff/1.0/" {attribute}>'
        f"{element}</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


# In the last two, EXIF says otherwise and wins.
for name, packet, tag, picture in (
    ("attribute", xmp('tiff:Orientation="6"'), 0, card.transpose(STORED[6])),
    ("element", xmp("", "<tiff:Orientation>7</tiff:Orientation>"), 0, card.transpose(STORED[7])),
    ("exif-1", xmp('tiff:Orientation="6"'), 1, card),
    ("exif-3", xmp('tiff:Orientation="8"'), 3, card.transpose(STORED[3])),
):
    tags = {0x0112: tag} if tag else {}
    exif = Image.Exif()
    exif.update(tags)
    block = exif.tobytes() if tag else b""
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", packet.decode(), zip=name == "element")
    picture.save(f"lossless/xmp-{name}.png", pnginfo=text, exif=block)
    picture.save(f"lossless/xmp-{name}.webp", xmp=packet, exif=block, lossless=True)
    picture.save(f"lossless/xmp-{name}.tiff", tiffinfo={700: packet, **tags})
    picture.save(f"lossy/xmp-{name}.jpg", xmp=packet, exif=block, quality=95, subsampling=0)

# As ImageMagick writes a block into a PNG.
packet = xmp('tiff:Orientation="8"')
text = PngImagePlugin.PngInfo()
text.add_text("Raw profile type xmp", f"\nxmp\n{len(packet):8}\n{packet.hex()}\n", zip=True)
card.transpose(STORED[8]).save("lossless/xmp-profile.png", pnginfo=text)

levels = np.array(card) / 255
packed = {"photometric": "rgb", "compression": "zlib", "predictor": True}
tifffile.imwrite("lossless/float-16.tiff", levels.astype("f2"), byteorder=">", **packed)
tifffile.imwrite("lossless/float-32.tiff", levels.astype("f4"), tile=(16, 16), **packed)
tifffile.imwrite(
    "lossless/float-64.tiff", levels.transpose(2, 0, 1), planarconfig="separate", **packed
)
tifffile.imwrite("lossless/32-bit.tiff", np.array(card, "u4") * 0x01010101, **packed)
tifffile.imwrite(
    "lossless/turned-6-big.tiff",
    np.array(card.transpose(STORED[6])),
    bigtiff=True,
    extratags=[(0x0112, "H", 1, 6)],
    **packed,
)

card.save("lossy/restarts.jpg", quality=95, subsampling=0, restart_marker_rows=1)
# One step past 255 makes the whole quantization table 16 bits deep.
deep = [[2] * 63 + [300]] * 2
card.save("lossy/deep-tables.jpg", qtables=deep, subsampling=0)
card.save("lossy/deep-tables-progressive.jpg", qtables=deep, subsampling=0, progressive=True)

card.convert("L").convert("F").save("float.tiff")

plain = Image.new("RGB", (640, 480), "white")
plain.paste((200, 0, 0), (0, 0, 64, 64))
plain.save("plain.webp", lossless=True)
