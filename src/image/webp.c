#include <string.h>
#include <webp/demux.h>

#include "base/error.h"
#include "image/decoder.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPIterator, WebPDemuxReleaseIterator)

static SpPlane *fail_damaged(GError **error)
{
    sp_fail_input(error, "damaged WebP");
    return NULL;
}

// An animation gives its first frame.
SpPlane *sp_decode_webp(const uint8_t *data, size_t size, SpImageTags *tags, GError **error)
{
    g_autoptr(WebPDemuxer) file = WebPDemux(&(WebPData){data, size});
    g_auto(WebPIterator) frame = {0};
    if (!file || !WebPDemuxGetFrame(file, 1, &frame))
        return fail_damaged(error);
    g_autoptr(SpPlane) image = sp_image_new(WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH),
                                            WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT), error);
    if (!image)
        return NULL;
    size_t bytes = image->stride * (size_t)image->rect.height;
    size_t offset = (size_t)frame.y_offset * image->stride + (size_t)frame.x_offset * 4;
    memset(image->data, 0, bytes);
    if (!WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, image->data + offset,
                            bytes - offset, (int)image->stride))
        return fail_damaged(error);

    WebPChunkIterator exif, icc;
    if (WebPDemuxGetChunk(file, "EXIF", 1, &exif)) {
        tags->orientation = sp_exif_orientation(exif.chunk.bytes, exif.chunk.size);
        WebPDemuxReleaseChunkIterator(&exif);
    }
    if (WebPDemuxGetChunk(file, "ICCP", 1, &icc)) {
        tags->profile = sp_profile_from_icc(icc.chunk.bytes, icc.chunk.size);
        WebPDemuxReleaseChunkIterator(&icc);
    }
    return g_steal_pointer(&image);
}
