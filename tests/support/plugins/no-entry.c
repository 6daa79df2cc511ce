/* A sound shared object that is not a plugin. */
__attribute__((visibility("default"))) const int something_else = 1;
