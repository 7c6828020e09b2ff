# Loops, jumps, arrays and DATA, with little but whole numbers.
10 DIM n(60): DIM g(6,10): LET count=0: LET swaps=0: RANDOMIZE 7
20 RESTORE 200: FOR i=1 TO 12: READ n(i): LET n(61-i)=INT (RND*500)-250: NEXT i
30 FOR i=60 TO 52 STEP -1: FOR j=1 TO 12
40 IF n(j)>n(j+1) THEN LET t=n(j): LET n(j)=n(j+1): LET n(j+1)=t: LET swaps=swaps+1
50 NEXT j: GO SUB 100+10*(i<56)
60 NEXT i: REM and again
70 LET count=count+1: IF count=1000 THEN LET count=0
80 POKE 50000+count,PEEK 23672: GO TO 20
100 FOR r=1 TO 6: LET g(r,i-50)=g(r,i-51)+r*2-1: NEXT r: RETURN
110 LET left=7: LET sum=0
120 LET sum=sum+(left AND left<>3)-g(1,left): LET left=left-1: IF left THEN GO TO 120
130 IF sum=0 OR swaps<0 THEN RETURN
140 RETURN
200 DATA 31,4,159,-26,5,358,97,9,-32,3,84,626
