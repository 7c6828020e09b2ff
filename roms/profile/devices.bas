# INPUT and the editor, LIST, sound, the printer and the rest of the statements.
10 INPUT "Number? ";n: INPUT (n);" Name? ";a$: INPUT LINE l$
20 CLS : LIST 40: BEEP .3,n: OUT 254,7: PAUSE 2
30 IF NOT PEEK 23296 THEN LPRINT a$: LLIST 60: COPY
40 OPEN #4,"s": PRINT #4;l$: CLOSE #4: RANDOMIZE USR 82
50 SAVE "n" CODE 40000,200: VERIFY "n" CODE : LOAD "n" CODE
60 CLEAR : RUN
