/* The commands of tautline-cli. Each takes the words after its name, and returns the exit status.
 */
#pragma once

int tl_cli_build(char **words);
int tl_cli_run(char **words);
int tl_cli_jobs(char **words);
int tl_cli_index(char **words);
int tl_cli_query(char **words);
int tl_cli_targets(char **words);
int tl_cli_makefile(char **words);
int tl_cli_info(char **words);
int tl_cli_dump(char **words);
int tl_cli_convert(char **words);
int tl_cli_record(char **words);
int tl_cli_render(char **words);
int tl_cli_report(char **words);
