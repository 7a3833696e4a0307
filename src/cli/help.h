/* The help, on standard output. */
#ifndef GG_CLI_HELP_H
#define GG_CLI_HELP_H

#include "commands.h"

#define PROGRAM_SUMMARY "Graph analytics on the GPU or the CPU"
#define HELP_SUMMARY "Print a command's options"
#define AUTO_STRATEGY_SUMMARY "picks one for the back end and the graph"

typedef struct paragraph {
    char text[512];
} paragraph;

/* What may stand for GRAPH. */
paragraph graph_forms(void);

void print_overview(void);

void print_command_help(const command *topic);

/* Prints what `gpugraph help OPTION` asks for, such as the man page. False if that is no such option. */
bool print_document(const char *option);

#endif
