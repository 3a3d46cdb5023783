#include "run/writer.h"

#include "encode/seal.h"

typedef struct {
    SpSink base;
    SpWriter *writer;
    char *path, *stamp;
    SpEncoding encoding;
    SpFile *file;
    SpSink *encoder;
} FileEncoder;

void sp_writer_clear(SpWriter *writer)
{
    g_clear_pointer(&writer->is_fresh, g_byte_array_unref);
    g_clear_pointer(&writer->scene, g_ref_string_release);
    g_clear_pointer(&writer->meter, sp_sink_free);
    g_clear_pointer(&writer->trial, sp_file_free);
}

bool sp_writer_deliver(SpWriter *writer, SpFile **file, GError **error)
{
    size_t bytes;
    if (!sp_file_measure(*file, &bytes, error))
        return false;
    if (writer->keeps_draft)
        writer->result->draft = g_steal_pointer(file);
    else if (!sp_file_commit(*file, error))
        return false;
    g_atomic_int_inc(&writer->result->written);
    g_atomic_pointer_add(&writer->result->bytes, bytes);
    return true;
}

static bool name_the_file(const FileEncoder *self, GError **error)
{
    g_prefix_error(
        error, "cannot write %s: ", g_str_equal(self->path, "-") ? "standard output" : self->path);
    return false;
}

static bool write_picture(SpSink *base, const SpPicture *picture, GError **error)
{
    FileEncoder *self = (FileEncoder *)base;
    if (!self->file) {
        self->file = sp_file_open(self->path, error);
        if (!self->file)
            return false;
        self->encoder =
            self->writer->output->format->open(&self->encoding, sp_file_stream(self->file), error);
    }
    return (self->encoder && self->encoder->write(self->encoder, picture, error)) ||
           name_the_file(self, error);
}

static bool finish(SpSink *base, GError **error)
{
    FileEncoder *self = (FileEncoder *)base;
    if ((self->encoder->finish && !self->encoder->finish(self->encoder, error)) ||
        !sp_seal_file(self->writer->output->format, sp_file_stream(self->file), error))
        return name_the_file(self, error);
    g_clear_pointer(&self->encoder, sp_sink_free);
    if (self->writer->output->job.max_bytes == 0)
        return sp_writer_deliver(self->writer, &self->file, error);
    self->writer->trial = g_steal_pointer(&self->file);
    return true;
}

static void file_encoder_free(SpSink *base)
{
    FileEncoder *self = (FileEncoder *)base;
    sp_sink_free(self->encoder);
    sp_file_free(self->file);
    g_free(self->path);
    g_free(self->stamp);
    g_free(self);
}

// An encoder for the file that starts with frame `index`.
static SpSink *open_file(void *data, int index)
{
    SpWriter *writer = data;
    const SpOutput *output = writer->output;
    SpStamp stamp = sp_stamp_of(output, index);
    stamp.tools = writer->tools;
    FileEncoder *self = g_new(FileEncoder, 1);
    *self = (FileEncoder){
        .base = {write_picture, finish, file_encoder_free},
        .writer = writer,
        .path = sp_sequence_name_at(&output->name, index),
        .stamp = sp_stamp_text(&stamp),
        .encoding = sp_output_encoding(output, writer->result->loop.frames),
    };
    self->encoding.quality = writer->quality;
    self->encoding.stamp = self->stamp;
    return &self->base;
}

SpTrack sp_writer_track(SpWriter *writer)
{
    const SpOutput *output = writer->output;
    bool is_one_file = output->shape == SP_SHAPE_ANIMATION;
    return (SpTrack){
        .job = &output->job,
        .loop = &writer->result->loop,
        .first = writer->first,
        .end = writer->end,
        .is_skipped = writer->is_fresh ? writer->is_fresh->data : NULL,
        .sink = is_one_file ? open_file(writer, 0) : NULL,
        .open = is_one_file ? NULL : open_file,
        .data = writer,
        .is_lossy = sp_output_is_lossy_video(output, writer->quality),
        .is_ordered = output->is_stream,
    };
}
