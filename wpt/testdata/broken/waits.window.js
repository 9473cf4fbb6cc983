test(() => {}, "passes");
async_test(() => {}, "never ends");
