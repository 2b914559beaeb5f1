#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
/* A function of the same name, so that a house rule can name it. */
void(assert)(int holds);
#define assert(condition) (assert)(!!(condition))
#endif

#define static_assert _Static_assert
