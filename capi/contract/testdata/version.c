#include <niso.h>
#include <stdio.h>

int main(void) { return fputs(niso_version(), stdout) < 0; }
