/* A program for both protocols that answers at once, or fails in the way that it is asked to.
 *
 *   engine gomocup|codingame [HABIT [NUMBER]]
 *
 * It plays the first free cell, or the first listed move. If the folder `pids` exists, it and each
 * of its children leave a file there, named by the process's id. */
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *habit = "";
static int number, moves, width, height;
static char taken[64][64];

static int has(const char *name) { return strcmp(habit, name) == 0; }

static void say(const char *line) {
  printf("%s%s", line, has("cr") ? "\r" : has("crlf") ? "\r\n" : "\n");
  fflush(stdout);
}

static void sign(void) {
  char name[32];
  snprintf(name, sizeof name, "pids/%d", (int)getpid());
  FILE *file = fopen(name, "w");
  if (file) fclose(file);
}

static void hang(void) {
  for (;;) pause();
}

/* One child stays in the group. The other starts a session, as a daemon does. Both keep the pipes. */
static void leave_children(void) {
  for (int child = 0; child < 2; child++) {
    int ready[2];
    char byte;
    if (pipe(ready)) exit(9);
    if (fork() == 0) {
#ifdef __linux__
      if (child == 1 && (setsid() < 0 || fork() != 0)) _exit(0);
#endif
      signal(SIGTERM, SIG_IGN);
      sign();
      close(ready[1]);
      hang();
    }
    close(ready[1]);
    if (read(ready[0], &byte, 1) < 0) exit(9);
  }
}

/* Holds a file in `thinking` for a while, and notes how many there were at once. */
static void think_in_company(void) {
  char command[128];
  snprintf(command, sizeof command, "cd thinking; : >%d; sleep 0.02; ls | wc -l >>../company; rm %d",
           (int)getpid(), (int)getpid());
  if (system(command)) exit(9);
}

/* What it does before its move. Most habits show at the move that NUMBER counts from 0. */
static void misbehave(void) {
  if (has("slow")) usleep(1000 * number);
  if (has("company")) think_in_company();
  if (has("chatty")) fprintf(stderr, "log %d \x1b[31m\n", moves);
  if (has("verbose"))
    for (int line = 0; line < 20000; line++) fprintf(stderr, "line %d of the log\n", line);
  if (moves++ != number) return;
  if (has("children") || has("children_hang") || has("children_die")) leave_children();
  if (has("hang") || has("children_hang")) hang();
  if (has("die") || has("children_die")) {
    fputs("out of ideas\n", stderr);
    exit(3);
  }
  if (has("abort")) raise(SIGKILL);
  if (has("nonsense")) say("banana");
  if (has("error")) say("ERROR no idea"), hang();
  while (has("flood")) puts("MESSAGE more");
  while (has("flood_line")) putchar('x');
  while (has("flood_errors")) fputs("more and more and more\n", stderr);
}

static void *other_thread(void *unused) {
  while (has("ponder")) continue;
  hang();
  return unused;
}

/* Stays busy for a millisecond after its move, and drops what has come in by then. */
static void ignore_input(void) {
  struct pollfd input = {0, POLLIN, 0};
  char dropped[4096];
  for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 1000;) continue;
  if (poll(&input, 1, 0) > 0 && read(0, dropped, sizeof dropped) < 0) exit(9);
}

static void gomocup_move(int has_begun) {
  static unsigned games[2];
  char answer[32];
  /* A game follows from NUMBER and its count in this seat, in whatever order the seats come. */
  if (moves == 0) srand(1000003 * number + 2 * games[has_begun]++ + has_begun);
  int at = has("scatter") ? rand() % (width * height) : 0;
  misbehave();
  if (has("chatty")) say("MESSAGE thinking"), say("DEBUG deeply");
  while (!has("same") && taken[at / width][at % width]) at = (at + 1) % (width * height);
  taken[at / width][at % width] = 1;
  snprintf(answer, sizeof answer, "%d,%d", at % width, at / width);
  if (has("suggest")) printf("SUGGEST ");
  say(answer);
  if (has("unready")) ignore_input();
}

static void gomocup(void) {
  char line[256];
  int x, y;
  if (has("banner") || has("banner_die")) say("Engine 1.0, by its author");
  if (has("banner")) usleep(1000 * number);
  if (has("banner_die")) exit(4);
  while (fgets(line, sizeof line, stdin)) {
    if (sscanf(line, "START %d", &width) == 1) {
      height = width;
      memset(taken, moves = 0, sizeof taken);
      say(has("refuse") ? "ERROR too large" : "OK");
    } else if (sscanf(line, "RECTSTART %d,%d", &width, &height) == 2) {
      say("OK");
    } else if (!strncmp(line, "RESTART", 7)) {
      if (has("unknown_restart")) say("UNKNOWN");
      if (has("unknown_restart") || has("silent_restart")) continue;
      memset(taken, moves = 0, sizeof taken);
      say("OK");
    } else if (!strncmp(line, "ABOUT", 5)) {
      say("name=\"engine\"");
    } else if (sscanf(line, "PLAY %d,%d", &x, &y) == 2) {
      printf("%d,%d", x, y);
      say("");
    } else if (sscanf(line, "TURN %d,%d", &x, &y) == 2) {
      taken[y][x] = 1;
      gomocup_move(0);
    } else if (sscanf(line, "%d,%d,", &x, &y) == 2) {
      taken[y][x] = 1;
    } else if (!strncmp(line, "BEGIN", 5) || !strncmp(line, "DONE", 4)) {
      gomocup_move(line[0] == 'B');
    } else if (!strncmp(line, "END", 3)) {
      return;
    }
  }
  /* Some real engines never notice that their input has ended. */
  hang();
}

static void codingame(void) {
  int count, row, col, first_row = 0, first_col = 0;
  if (has("deaf")) {
    for (row = 0; row < 64; row += 2)
      for (col = 0; col < 8; col += 2) printf("%d %d\n", 63 - row, 63 - col);
    fflush(stdout);
    hang();
  }
  while (scanf("%d %d %d", &row, &col, &count) == 3) {
    for (int at = 0; at < count && scanf("%d %d", &row, &col) == 2; at++)
      if (at == 0 && !has("same")) first_row = row, first_col = col;
    misbehave();
    char answer[32];
    snprintf(answer, sizeof answer, "%d %d%s", first_row, first_col, has("chatty") ? " hello" : "");
    say(answer);
  }
  hang();
}

int main(int count, char **arguments) {
  if (count > 2) habit = arguments[2];
  if (count > 3) number = atoi(arguments[3]);
  sign();
  pthread_t thread;
  if (has("unready") || has("ponder")) pthread_create(&thread, NULL, other_thread, NULL);
  if (count > 1 && !strcmp(arguments[1], "gomocup")) gomocup();
  else codingame();
  return 0;
}
