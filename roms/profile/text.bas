# Strings: slices, comparisons, and the ways between numbers and text.
10 DIM w$(8,6): DEF FN r$(s$)=s$(2 TO )+s$(1): LET k=0
20 RESTORE : FOR i=1 TO 8: READ w$(i): NEXT i: LET t$=""
30 FOR i=1 TO 8: LET a$=w$(i): LET k=k+1
40 FOR j=LEN a$ TO 1 STEP -1: IF a$(j)=" " THEN LET a$=a$( TO j-1): NEXT j
50 IF a$<w$(9-i) OR a$>="p" THEN LET t$=t$+FN r$(a$)+CHR$ (CODE a$-32)
60 LET w$(i,2 TO 3)=("no" AND a$<>"west")+INKEY$: LET n$=STR$ (k*i)
70 IF i=3 THEN LET v=VAL n$+VAL "2.5e3"+LEN STR$ (k/7)+LEN VAL$ "t$"+BIN 101
80 FOR j=1 TO LEN t$ STEP 5: LET c=CODE t$(j)+(t$(j TO j)="e"): NEXT j
90 NEXT i: GO TO 20
100 DATA "north","south","east","west","lamp","key","rope","troll"
