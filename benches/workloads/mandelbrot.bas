10 LET n=0
20 FOR r=0 TO 21: FOR c=0 TO 31: LET p=c/12-2: LET q=r/10-1.05: LET x=0: LET y=0
30 FOR k=1 TO 7: LET t=x*x-y*y+p: LET y=2*x*y+q: LET x=t: IF x*x+y*y<4 THEN NEXT k
40 PRINT AT r,c; PAPER 8-k;" ";
50 LET n=n+1: LET h=INT (n/256): POKE 60000,n-256*h: POKE 60001,h
60 NEXT c: NEXT r
70 GO TO 20
