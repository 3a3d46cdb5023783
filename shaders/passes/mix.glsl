// A smooth look's smallest pass: its ramp, which is drawn again only when the colours change.
void main()
{
    gl_FragColor = sp_mix_ramp();
}
