test(() => {}, "passes");
throw new Error("outside any test");
