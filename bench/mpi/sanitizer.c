/* Turns LeakSanitizer off. MPI libraries keep memory until exit, from modules that they have
 * unloaded by then, so their leaks cannot be told from others by name. */

/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((visibility("default"))) int __lsan_is_turned_off(void);

int __lsan_is_turned_off(void)
{
    return 1;
}
/* NOLINTEND(bugprone-reserved-identifier) */
