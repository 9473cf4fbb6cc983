// Jest loads every module anew for each file.
require("./first.jest.cjs");
