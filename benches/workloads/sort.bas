10 DIM v(60): LET n=0: LET seed=7
20 FOR i=1 TO 60: LET seed=seed*75+74: LET seed=seed-65537*INT (seed/65537): LET v(i)=seed: NEXT i
30 FOR i=2 TO 60: LET t=v(i): LET j=i
40 IF j>1 THEN IF v(j-1)>t THEN LET v(j)=v(j-1): LET j=j-1: GO TO 40
50 LET v(j)=t: LET n=n+1: LET h=INT (n/256): POKE 60000,n-256*h: POKE 60001,h
60 NEXT i: PRINT AT 0,0;v(1),v(60)
70 GO TO 20
