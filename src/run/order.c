#include "run/order.h"

#include "encode/seal.h"

typedef struct {
    SpEncoder base;
    SpOutput *output;
    char *path, *stamp;
    SpEncoding encoding;
    SpFile *file;
    SpEncoder *encoder;
} FileEncoder;

bool sp_order_needs(const SpOrder *order, int index)
{
    return index >= order->first && index < order->end &&
           !(order->is_fresh && order->is_fresh->data[index - order->first]);
}

bool sp_order_deliver(SpOutput *output, SpFile **file, GError **error)
{
    size_t bytes;
    if (!sp_file_measure(*file, &bytes, error))
        return false;
    if (output->is_draft)
        output->draft = g_steal_pointer(file);
    else if (!sp_file_commit(*file, error))
        return false;
    g_atomic_int_inc(&output->written);
    g_atomic_pointer_add(&output->bytes, bytes);
    return true;
}

static bool name_the_file(const FileEncoder *self, GError **error)
{
    g_prefix_error(
        error, "cannot write %s: ", g_str_equal(self->path, "-") ? "standard output" : self->path);
    return false;
}

static bool write_picture(SpEncoder *base, const SpPicture *picture, GError **error)
{
    FileEncoder *self = (FileEncoder *)base;
    if (!self->file) {
        self->file = sp_file_open(self->path, error);
        if (!self->file)
            return false;
        self->encoder =
            self->output->format->open(&self->encoding, sp_file_stream(self->file), error);
    }
    return (self->encoder && self->encoder->write(self->encoder, picture, error)) ||
           name_the_file(self, error);
}

static bool finish(SpEncoder *base, GError **error)
{
    FileEncoder *self = (FileEncoder *)base;
    if (!self->encoder->finish(self->encoder, error) ||
        !sp_seal_file(self->output->format, sp_file_stream(self->file), error))
        return name_the_file(self, error);
    g_clear_pointer(&self->encoder, sp_encoder_free);
    return sp_order_deliver(self->output, &self->file, error);
}

static void file_encoder_free(SpEncoder *base)
{
    FileEncoder *self = (FileEncoder *)base;
    sp_encoder_free(self->encoder);
    sp_file_free(self->file);
    g_free(self->path);
    g_free(self->stamp);
    g_free(self);
}

SpEncoder *sp_order_open(const SpOrder *order, int index)
{
    SpOutput *output = order->output;
    SpStamp stamp = sp_stamp_of(output, index);
    stamp.tools = order->tools;
    FileEncoder *self = g_new(FileEncoder, 1);
    *self = (FileEncoder){
        .base = {write_picture, finish, file_encoder_free},
        .output = output,
        .path = sp_sequence_name_at(&output->name, index),
        .stamp = sp_stamp_text(&stamp),
        .encoding = sp_output_encoding(output, output->loop.frames),
    };
    self->encoding.quality = order->quality;
    self->encoding.stamp = self->stamp;
    return &self->base;
}
