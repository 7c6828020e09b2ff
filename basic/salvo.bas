# SALVO
# Sink the computer's four ships first.
# A square is x,y: across, then down,
# each from 1 to 10. Try 3,7.
# End each answer with Enter.
#
# YOUR FLEET: give each square of each
# ship. A ship is a straight line:
# across, down or diagonal.
#
# A TURN: you fire a salvo of up to 7
# shots, one square at a time. Each of
# your ships that sinks costs you shots.
#
# You hear which ships a salvo hit, but
# not which shot did it. So a salvo that
# hits gets a letter, on the board and
# beside each ship that it hit. A ring
# is a miss.
#
# HITS ON YOU counts the hits on your
# battleship, cruiser and destroyers.

# Salvo, a game by Lawrence Siegel, written anew for the 48K Spectrum.
# The computer plays move for move as it does in BASIC Computer Games (1978).
#
# Ships are numbered 1 to 4. For ship k:
#   n$(k) name   l(k) length   w(k) shots   c(k) my squares afloat   h(k) yours
#   k(k,i) the turn of my i-th hit on it   t$(k) the turns of your hits on mine
# For square x,y:
#   m(x,y) my ship   a(x,y) yours   r(x,y) the turn in which you shot there
# The computer numbers a square p=16*x+y+1, which leaves a margin round the board:
#   u$(p) a space while it can be shot   s(p) its score   z$(t) the salvo of turn t
# Pictures of the boards, a row each, with three characters to a square:
#   b$(y) yours   e$(y) mine
   1 REM SALVO by Lawrence Siegel
   2 GO TO 8000: REM The slow parts come first, where NEXT and GO TO find them soonest
  10 FOR i=i TO 100
  11 IF z<26216 THEN LET z=5625*z-65537*INT (a*z): NEXT i: GO TO 14
  12 IF z<52430 THEN LET z=28653*z-65537*INT (b*z): LET i=i+1: NEXT i: GO TO 14
  13 LET z=51791*z-65537*INT (c*z): LET i=i+2: NEXT i
  14 FOR j=102 TO i: LET z=45439*z-m*INT (45439*z/m): NEXT j: RANDOMIZE z-1: IF z=1 THEN POKE 23670,0: POKE 23671,0
  15 LET x=INT ((z-1)/65536*10)+1: GO TO 25
  16 REM A hunt ends up in the far corner. Once that is all shot, it only uses up random numbers: one a round for y, and one for x every 1, 2 or 3 rounds
  17 REM RND multiplies its seed, z, by 75 modulo 65537. So lines 10 to 15 leap from one x to the next, and step back to the draw that follows round 100
  19 REM Hunt, in rounds from a cursor x,y. The draw's direction is not used
  20 GO SUB 90: LET x=INT (RND*10)+1
  25 LET y=INT (RND*10)+1: LET q=RND+RND
  30 FOR i=1 TO 100: IF y>10 THEN IF x>=far AND i<90 THEN GO TO 80
  35 IF x>10 THEN LET x=10-INT (RND*h)
  40 IF y>10 THEN LET y=10-INT (RND*h)
  45 IF y>7 THEN IF x>=far THEN GO TO 70
  50 LET q=16*x+y+1: IF u$(q)>" " THEN IF u$(q+17)>" " THEN IF u$(q+2)>" " THEN IF u$(q+15)>" " THEN IF u$(q+32)>" " THEN IF u$(q+34)>" " THEN IF u$(q+19)>" " THEN GO TO 70
  60 FOR j=1 TO 7: IF u$(q+o(j))=" " THEN LET p=q+o(j): LET u$(p)="*": LET v$=v$+CHR$ p: IF LEN v$=n THEN RETURN
  65 NEXT j: GO SUB 90
  70 LET x=x+1: LET y=y+3: NEXT i: GO TO 20
  80 LET z=e(x)*(PEEK 23670+256*PEEK 23671+1): LET z=z-m*INT (z/m): LET i=i+11-x: GO TO 10
  85 REM Find how far the corner is shot out: a cursor with x>=far and y>7 meets nothing
  90 IF u$(16*edge+9 TO 16*edge+11)<>"***" THEN RETURN
  92 IF edge<9 THEN LET far=edge
  94 IF edge>1 AND u$(16*edge+8)="*" THEN LET edge=edge-1: GO TO 90
  96 RETURN
 100 REM Target. Each hit that I remember scores for the neighbours of its turn's shots
 110 DIM s(188): FOR k=1 TO 4: FOR i=1 TO (l(k)-h(k) AND h(k))
 120 LET q=10+k(k,i)-2*w(k): LET a$=z$(k(k,i)): FOR j=1 TO 7: LET p=CODE a$(j)
 130 IF p<>32 THEN FOR x=p-17 TO p+15 STEP 16: LET s(x)=s(x)+q: LET s(x+1)=s(x+1)+q: LET s(x+2)=s(x+2)+q: NEXT x
 140 NEXT j: NEXT i: NEXT k
 150 REM The slots start on the diagonal. Slot j scores lowest, at q
 160 DIM v(n): FOR i=1 TO n: LET p=17*i+1: LET v$=v$+CHR$ p: LET v(i)=s(p): IF u$(p)>" " THEN LET v(i)=-1
 170 NEXT i: GO SUB 250
 180 FOR x=1 TO 10: FOR p=16*x+2 TO 16*x+11: IF s(p)<q OR u$(p)>" " THEN GO TO 220
 190 IF x<=n THEN IF p=17*x+1 THEN GO TO 220
 200 LET v$(j)=CHR$ p: IF s(p)>q THEN LET v(j)=s(p): GO SUB 250
 220 NEXT p: NEXT x: RETURN
 250 LET j=1: FOR i=2 TO n: IF v(i)<v(j) THEN LET j=i
 260 NEXT i: LET q=v(j): RETURN
 390 REM A draw: a square and a direction
 400 LET x=INT (RND*10)+1: LET y=INT (RND*10)+1: LET dy=INT (RND*3)-1: LET dx=INT (RND*3)-1: RETURN
 500 REM Place my fleet, in x() and y(), with no two ships close together
 510 LET n=0: FOR k=1 TO 4: LET tries=0
 520 GO SUB 400: LET p=x+dx*(l(k)-1): LET q=y+dy*(l(k)-1)
 530 IF dx=0 AND dy=0 OR p<1 OR p>10 OR q<1 OR q>10 THEN GO TO 520
 540 LET tries=tries+1: IF tries=26 THEN GO TO 510
 550 FOR i=n+1 TO n+l(k): FOR j=1 TO n: LET p=x-x(j): LET q=y-y(j): IF p*p+q*q<13 THEN GO TO 520
 560 NEXT j: LET x(i)=x: LET y(i)=y: LET f(i)=k: LET x=x+dx: LET y=y+dy: NEXT i
 570 LET n=n+l(k): NEXT k
 580 FOR i=1 TO 12: LET m(x(i),y(i))=f(i): NEXT i: RETURN
 600 REM Ask q$, after any complaint m$. The answer a$ is in capitals, with single spaces
 610 INPUT (m$+(CHR$ 13 AND LEN m$)+q$); LINE i$: LET m$="": LET a$="": IF LEN i$>40 THEN RETURN
 620 FOR i=1 TO LEN i$: LET p=CODE i$(i): IF p<>32 THEN LET a$=a$+(" " AND LEN a$ AND i$(i-(i>1))=" ")+CHR$ (p-(32 AND p>96 AND p<123))
 630 NEXT i: RETURN
 650 REM Ask for a square x,y until it is on the board
 660 GO SUB 610: LET x=0: LET y=0: LET q=0
 670 FOR i=1 TO LEN a$: LET p=CODE a$(i)-48: IF p>=0 AND p<=9 AND y<11 THEN LET y=10*y+p: GO TO 700
 680 IF a$(i)<>"," AND a$(i)<>" " OR x AND y THEN GO TO 720
 690 LET q=q+(a$(i)=","): IF y THEN LET x=y: LET y=0
 700 NEXT i: IF x>0 AND x<11 AND y>0 AND y<11 AND q<2 THEN RETURN
 720 LET m$="ILLEGAL, ENTER AGAIN.": GO TO 660
 750 REM Whether the answer was yes. Unless it was yes or no, m$ complains
 760 LET yes=a$="Y" OR a$="YES": IF NOT yes AND a$<>"N" AND a$<>"NO" THEN LET m$="PLEASE ANSWER YES OR NO."
 770 RETURN
 800 REM Draw both boards, the letters of the salvos that hit my ships, and the hits on yours
 810 PRINT AT 0,2; INK 4;"YOUR FLEET";TAB 16; INK 6;"MY FLEET";TAB 26; INK 5;"YOUR": PRINT "  1234567890   1234567890 "; INK 5;"HITS"
 820 FOR y=1 TO 10: LET a$=" 1 2 3 4 5 6 7 8 910"(y+y-1 TO y+y): PRINT a$; PAPER 1;b$(y);: PRINT " ";a$; PAPER 1;e$(y);
 830 LET j=INT ((y-1)/2): IF j THEN PRINT " "; INK 5+(y=2*j+2);(s$(j) AND y=2*j+1);(t$(j) AND y=2*j+2);
 840 PRINT : NEXT y: PRINT INK 4;"HITS ON YOU: BS ";5-h(1);" CR ";3-h(2);" DA ";2-h(3);" DB ";2-h(4): RETURN
 850 REM Say a$ under the boards. A full page is shown for a while and then wiped
 860 IF row+(LEN a$>32)>21 THEN PAUSE 150: GO SUB 890
 870 PRINT AT row,indent; INK colour;a$: LET row=row+1+(LEN a$>32): LET indent=0: RETURN
 890 PRINT AT 13,0,,,,,,,,,,,,,,,,,,: LET row=13: RETURN
 900 REM Set square x,y of your board, or of mine, to a$ in colour q
 910 LET b$(y,3*x-2 TO 3*x)=CHR$ 16+CHR$ q+a$: RETURN
 920 LET e$(y,3*x-2 TO 3*x)=CHR$ 16+CHR$ q+a$: RETURN
 925 REM Mark my shot at x,y, which hit ship k or none
 930 LET a$=("\d" AND k)+("\c" AND NOT k): LET q=5+SGN k: GO TO 910
1000 REM Your fleet
1010 FOR k=1 TO 4
1020 FOR n=1 TO l(k): LET q$=n$(k, TO g(k))+" "+STR$ n+" OF "+STR$ l(k)+" (x,y)? ": GO SUB 660: LET p(n)=x: LET q(n)=y
1030 IF row=0 THEN CLS : GO SUB 810: LET row=13
1040 POKE 22561+32*q(n)+p(n),36: NEXT n
1050 REM Any order will do, if the squares are in line and side by side
1060 LET dx=p(2)-p(1): LET dy=q(2)-q(1): LET good=dx=0 OR dy=0 OR ABS dx=ABS dy
1070 FOR i=1 TO l(k): IF a(p(i),q(i)) THEN LET m$="SHIPS MAY NOT OVERLAP. AGAIN:"
1080 FOR j=1 TO i-1: LET x=p(i)-p(j): LET y=q(i)-q(j): LET good=good AND x*dy=y*dx AND (x<>0 OR y<>0) AND ABS x<l(k) AND ABS y<l(k)
1090 NEXT j: NEXT i: IF NOT good THEN LET m$="NOT ONE STRAIGHT LINE. AGAIN:"
1100 IF m$="" THEN FOR i=1 TO l(k): LET x=p(i): LET y=q(i): LET a(x,y)=k: LET a$="\b": LET q=4: GO SUB 910: NEXT i
1110 GO SUB 810: IF m$<>"" THEN BEEP .2,-12: GO TO 1020
1120 NEXT k
1200 REM Two questions
1210 LET q$="DO YOU WANT TO START? ": GO SUB 610
1220 IF a$<>"WHERE ARE YOUR SHIPS?" AND a$<>"WHERE ARE YOUR SHIPS" THEN GO TO 1250
1230 GO SUB 890: FOR k=1 TO 4: LET a$=n$(k, TO g(k)): GO SUB 860: LET a$="": FOR i=1 TO 12: IF f(i)=k THEN LET a$=a$+" "+STR$ x(i)+","+STR$ y(i)
1240 NEXT i: GO SUB 860: NEXT k: GO TO 1210
1250 GO SUB 760: LET first=yes: IF m$<>"" THEN GO TO 1210
1260 LET q$="DO YOU WANT TO SEE MY SHOTS? ": GO SUB 610: GO SUB 760: IF m$<>"" THEN GO TO 1260
1270 LET show=yes: GO SUB 890
1300 REM A turn
1310 LET t=t+1: LET colour=7: LET a$="TURN "+STR$ t: GO SUB 860
1320 IF first THEN GO SUB 2000
1330 GO SUB 3000
1340 IF NOT first THEN GO SUB 2000
1350 GO TO 1310
2000 REM Your half
2010 LET n=0: FOR k=1 TO 4: LET n=n+(w(k) AND h(k)): NEXT k: LET colour=4: LET a$="YOU HAVE "+STR$ n+" SHOTS.": GO SUB 860
2020 IF n=0 THEN GO TO 4000
2030 IF n>mine THEN LET a$="YOU HAVE MORE SHOTS THAN THERE": GO SUB 860: LET a$="ARE BLANK SQUARES.": GO SUB 860: GO TO 4020
2040 GO SUB 810: FOR s=1 TO n: LET q$="SHOT "+STR$ s+" OF "+STR$ n+" (x,y)? "
2050 GO SUB 660: IF r(x,y) THEN LET m$="YOU SHOT THERE BEFORE ON TURN "+STR$ r(x,y): GO TO 2050
2060 LET p(s)=x: LET q(s)=y: POKE 22574+32*y+x,151: NEXT s: GO SUB 890
2070 REM Each turn has a letter
2080 LET hits=0: LET c$=CHR$ (96+t): IF t>26 THEN LET c$="+"
2090 FOR s=1 TO n: LET x=p(s): LET y=q(s): IF r(x,y) THEN GO TO 2120
2100 LET r(x,y)=t: LET mine=mine-1: LET k=m(x,y): IF NOT k THEN GO TO 2120
2110 LET hits=1: LET c(k)=c(k)-1: LET t$(k,l(k)-c(k))=c$: LET a$="YOU HIT MY "+n$(k, TO g(k))+".": GO SUB 860: BEEP .08,12: BEEP .16,19
2120 NEXT s
2130 REM You know only which salvos hit something
2140 LET a$=(c$ AND hits)+("\c" AND NOT hits): LET q=5+hits: FOR s=1 TO n: LET x=p(s): LET y=q(s): GO SUB 920: NEXT s: RETURN
3000 REM My half
3010 LET n=0: LET hits=0: FOR k=1 TO 4: LET n=n+(w(k) AND c(k)): LET hits=hits+(l(k)-h(k) AND h(k)): NEXT k
3020 LET colour=6: LET a$="I HAVE "+STR$ n+" SHOTS.": GO SUB 860: IF n=0 THEN GO TO 4020
3030 IF n>=yours THEN LET a$="I HAVE A SHOT FOR EACH OF YOUR": GO SUB 860: LET a$="BLANK SQUARES.": GO SUB 860: GO TO 4000
3040 LET v$="": GO SUB 20+(90 AND hits): LET z$(t)=v$: LET yours=yours-n
3050 LET a$="MY SHOTS:": FOR s=1 TO n: LET p=CODE v$(s): LET u$(p)="*": LET x=INT (p/16): LET y=p-16*x-1: LET p(s)=x: LET q(s)=y: LET a$=a$+" "+d$(x TO x+(x=10))+","+d$(y TO y+(y=10)): NEXT s
3060 REM Indent the list so that it wraps at a space
3070 IF show AND LEN a$>32 THEN IF a$(32-indent)>" " AND a$(33-indent)>" " THEN LET indent=indent+1: GO TO 3070
3080 IF show THEN GO SUB 860
3090 FOR s=1 TO n: LET x=p(s): LET y=q(s): LET k=a(x,y)
3100 IF show THEN GO SUB 930
3110 IF k THEN LET h(k)=h(k)-1: LET k(k,l(k)-h(k))=t: LET a$="I HIT YOUR "+n$(k, TO g(k)): GO SUB 860: BEEP .08,-5: BEEP .16,-12
3120 NEXT s: RETURN
4000 LET a$="I HAVE WON.": LET n=-1: GO TO 4030
4020 LET a$="YOU HAVE WON.": LET n=1
4030 LET colour=7: GO SUB 860
4035 REM Show where my shots fell and where my fleet was, and print the screen
4040 FOR i=1 TO (t AND NOT show): FOR s=1 TO 7: LET p=CODE z$(i,s): IF p<>32 THEN LET x=INT (p/16): LET y=p-16*x-1: LET k=a(x,y): GO SUB 930
4045 NEXT s: NEXT i
4050 FOR i=1 TO 12: LET x=x(i): LET y=y(i): LET a$=("\d" AND r(x,y))+("\b" AND NOT r(x,y)): LET q=7-SGN r(x,y): GO SUB 920: NEXT i
4060 GO SUB 810: FOR i=0 TO 3: BEEP .15,4*i*n: NEXT i: COPY : STOP
8000 REM Start. The busiest variables come first, where BASIC finds them soonest
8010 LET z=75: FOR i=1 TO 1: LET a=5625/65537: LET b=28653/65537: LET c=51791/65537: LET m=65537: LET q=0: LET x=0: LET y=0: LET p=0: LET h=5/2: FOR j=1 TO 1: DIM u$(208): DIM o(7): LET far=99: LET edge=10: LET d$="12345678910"
8015 DIM e(11): FOR i=11 TO 1 STEP -1: LET e(i)=z: LET z=75*z-m*INT (75*z/m): NEXT i: REM The leap from column i to the first x
8020 BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS
8030 PRINT INK 6;"SALVO"; INK 7;"  by Lawrence Siegel"
8040 PRINT '"We each hide four ships on a"'"board of 10 by 10. A square is"'"x,y: x across, then y down."'"Ships lie across, down or"'"diagonally, and do not overlap."
8050 PRINT ' INK 5;"SHIP            SQUARES  SHOTS"
8060 DIM n$(4,12): DIM s$(4,6): DIM t$(4,5): DIM g(4): DIM l(4): DIM w(4): DIM c(4): DIM h(4)
8070 FOR k=1 TO 4: READ a$,s$(k),l(k),w(k): LET n$(k)=a$: LET g(k)=LEN a$: LET c(k)=l(k): LET h(k)=l(k): LET t$(k)="-----"( TO l(k))
8080 PRINT a$;TAB 19;l(k);TAB 27;w(k): NEXT k
8090 PRINT '"Each ship afloat adds its shots"'"to your salvo. You hear which"'"ships it hit, but not which shot"'"did it. Sink my fleet to win."
8095 PRINT "A salvo that hits gets a letter."
8100 PRINT INK 4;"Give your ships square by"'"square, such as 3,7 then 4,7."
8110 FOR i=USR "\a" TO USR "\d"+7: READ p: POKE i,p: NEXT i
8120 FOR i=1 TO 7: READ o(i): NEXT i
8130 FOR i=1 TO 208: LET u$(i)="#": NEXT i: LET a$="": FOR x=1 TO 10: LET u$(16*x+2 TO 16*x+11)="": LET a$=a$+CHR$ 16+CHR$ 5+"\a": NEXT x
8140 DIM b$(10,30): DIM e$(10,30): FOR y=1 TO 10: LET b$(y)=a$: LET e$(y)=a$: NEXT y
8150 DIM x(12): DIM y(12): DIM f(12): DIM p(7): DIM q(7): DIM k(4,5): DIM m(10,10): DIM a(10,10): DIM r(10,10): DIM z$(100,7)
8160 LET t=0: LET mine=100: LET yours=100: LET row=0: LET indent=0: LET colour=7: LET m$=""
8170 GO SUB 510: GO TO 1010
9000 DATA "BATTLESHIP","B'SHIP",5,3,"CRUISER","CRUISR",3,2,"DESTROYER<A>","DEST A",2,1,"DESTROYER<B>","DEST B",2,1
9010 REM Sea, ship, splash and hit
9020 DATA 0,0,0,24,24,0,0,0
9030 DATA 0,126,126,126,126,126,126,0
9040 DATA 60,66,129,129,129,129,66,60
9050 DATA 195,102,60,24,24,60,102,195
9060 REM A round of the hunt, as steps from the cursor
9070 DATA 0,17,2,15,32,34,19
