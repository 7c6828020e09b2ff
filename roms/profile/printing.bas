# PRINT in all its forms, with scrolling and colours.
10 LET k=1: BORDER 1: PAPER 7: INK 0: FLASH 0: BRIGHT 0: INVERSE 0: OVER 0
20 CLS : POKE USR "a",k-256*INT (k/256)
30 FOR i=1 TO 14: POKE 23692,255
40 PRINT "You are in room ";k+i;".",i/8;TAB 26;"\a\::\'."
50 PRINT AT i,2; PAPER 6; BRIGHT 1;"*"; INVERSE 1;" ok ": PRINT AT 21,0;"Score ";k*1000'
60 IF SCREEN$ (i,2)="*" AND ATTR (i,3)>56 THEN PRINT #1;AT 0,0;-k
70 NEXT i: LET k=k+1: GO TO 20
