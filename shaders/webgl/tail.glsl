// What comes after a user's fragment shader. Its macros apply here, so this says little.

void main() {
    SP_START();
#ifdef SP_CALLS_MAIN_IMAGE
    sp_position = sp_frag_coord().xy;
    mainImage(sp_color, sp_position);
    sp_write(sp_color);
#elif defined(SP_OUTPUT)
    sp_main();
    sp_write(SP_OUTPUT);
#else
    sp_main();
    sp_write(sp_color);
#endif
}
