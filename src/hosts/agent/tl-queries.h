/* Answers about the host's files. */
#pragma once

/* `clock_file` is touched, to learn the time as the file system has it. */
void tl_query_list(const char *folder, const char *clock_file);
void tl_query_read(const char *path, long long offset, long long most);
void tl_query_programs(void);
void tl_query_stamps(char *const *paths);
