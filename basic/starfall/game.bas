# STARFALL
# O and P steer. Catch the stars,
# and keep clear of the rocks.

10 BORDER 0: PAPER 0: INK 7: CLS
20 FOR i=0 TO 23: READ row: POKE USR "\a"+i,row: NEXT i
30 LET x=15: LET score=0: CLS
40 PRINT AT 0,0;"SCORE ";score
50 LET ahead=ATTR (20,x): LET unused=USR 40000
60 PRINT AT 21,x; INK 5;"\a";AT 1,0,,
70 PRINT AT 1,RND*31; INK 2;"\b"
80 IF RND<.3 THEN PRINT AT 1,RND*31; INK 6;"\c"
90 LET x=x+(INKEY$="p" AND x<31)-(INKEY$="o" AND x>0)
100 IF ahead=6 THEN LET score=score+1: BEEP .02,30: GO TO 40
110 IF ahead<>2 THEN GO TO 50
120 BEEP .4,-20: PRINT AT 10,5; FLASH 1;" HIT! PRESS R TO PLAY "
130 IF INKEY$<>"r" THEN GO TO 130
140 GO TO 30

#udg 150
...##... ..####.. ...#....
...##... .###.##. ...#....
..####.. ##.##### #######.
..#..#.. ######## .#####..
.######. ####.### ..###...
######## #.###### .##.##..
##.##.## .####.#. .#...#..
#......# ..####.. ........
