test(() => {}, "passes");
test(() => {
  for (;;);
}, "never ends");
