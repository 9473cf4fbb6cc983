// Turns the binding's script into bytecode, with the very engine that is to run it, so that no process has to parse it.
//   precompile <SCRIPT >BYTECODE
#include <quickjs.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  char* source = NULL;
  ssize_t length = getdelim(&source, &(size_t){0}, '\0', stdin);
  JSRuntime* runtime = JS_NewRuntime();
  JSContext* ctx = runtime ? JS_NewContext(runtime) : NULL;
  if (length < 0 || !ctx) return perror("precompile"), 1;
  // Source text and line numbers would double the time that loading takes.
#ifdef QUICKJS_NG
  const int flags = JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE | JS_WRITE_OBJ_STRIP_DEBUG;
#else
  const int flags = JS_WRITE_OBJ_BYTECODE;
  JS_SetStripInfo(runtime, JS_STRIP_DEBUG);
#endif
  JSValue script = JS_Eval(ctx, source, (size_t)length, "niso:binding", JS_EVAL_FLAG_COMPILE_ONLY);
  size_t size;
  const uint8_t* bytecode = JS_IsException(script) ? NULL : JS_WriteObject(ctx, &size, script, flags);
  if (!bytecode) return fprintf(stderr, "precompile: %s\n", JS_ToCString(ctx, JS_GetException(ctx))), 1;
  if (fwrite(bytecode, 1, size, stdout) != size || fflush(stdout) != 0) return perror("precompile"), 1;
  _Exit(0);
}
