# The inner loop of a game, in a long program with many variables.
10 LET lives=3: LET score=0: LET x=15: LET y=10: LET dx=1: LET dy=1: LET bat=12: LET b$=" === ": DIM m$(4,32): GO TO 1000
100 REM Bounce
110 IF x<1 OR x>30 THEN LET dx=-dx
120 IF y<1 OR y>19 THEN LET dy=-dy: LET score=score+10: PRINT AT 0,0;score
130 RETURN
1000 PRINT AT y,x;" ": LET x=x+dx: LET y=y+dy: GO SUB 100
1010 PRINT AT y,x; INK 2;"o";AT 21,bat;b$
1020 LET k$=INKEY$: LET bat=bat+(k$="p" AND bat<27)-(k$="o" AND bat>0)
1030 IF IN 65022=190 THEN LET lives=lives-1
1040 IF RND<.1 THEN LET m$(1+INT (RND*4),x+1)="#"
1050 IF ATTR (y,x)<>58 OR m$(2,x+1)="!" THEN LET score=score-1
1060 GO TO 1000
