BEGIN TRANSACTION;
CREATE TABLE deletions (id INTEGER PRIMARY KEY AUTOINCREMENT, "uid" TEXT NOT NULL UNIQUE, "version" TEXT NOT NULL, "stamp" INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "deletions" VALUES(1,'f83412830075cb24412d21fe','{"=4350128":1798218756083662}',1798723597275902,703830968);
CREATE TABLE evenings (id INTEGER PRIMARY KEY AUTOINCREMENT, "uid" TEXT NOT NULL UNIQUE, "owner" TEXT NOT NULL, "started" INTEGER NOT NULL, "active" INTEGER NOT NULL, "date" TEXT NOT NULL, "group" TEXT NOT NULL, "counting" TEXT NOT NULL, "stake" INTEGER NOT NULL, "dues" INTEGER NOT NULL, "people" TEXT NOT NULL, "closed" INTEGER NOT NULL, "kept" INTEGER NOT NULL, "by_hand" INTEGER NOT NULL, "stamps" TEXT NOT NULL, "here" INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "evenings" VALUES(1,'5c89e50706144bc695d51c4b','',1798170351138392,1798170351138730,'2026-12-25','','last',0,0,'[]',0,1,0,'{}',1,4013750892);
INSERT INTO "evenings" VALUES(2,'0af3f7928b50d55460410b1f','',1798218756040934,1798218756040934,'2026-12-25','Würfelrunde','last',50,100,'[["7c2372c9bdc175aef01efc65", "Anna"], ["7c2372c9c1eae0a4e36dd857", "Ben"], ["7c2372c92b858381f3492c3d", "Clara"]]',1,1,1,'{"closed":1,"counting":1,"date":1,"dues":1798723597274024,"group":1,"people":1,"stake":1}',1,2308765185);
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, "uid" TEXT NOT NULL UNIQUE, "game" TEXT NOT NULL, "title" TEXT NOT NULL, "seats" TEXT NOT NULL, "persons" TEXT NOT NULL, "options" TEXT NOT NULL, "seed" TEXT, "position" TEXT, "terms" TEXT NOT NULL, "moves" INTEGER NOT NULL, "fingerprint" INTEGER NOT NULL, "over" INTEGER NOT NULL, "broken_off" INTEGER NOT NULL, "winners" TEXT NOT NULL, "losers" TEXT NOT NULL, "scores" TEXT NOT NULL, "places" TEXT NOT NULL, "feats" TEXT NOT NULL, "joined" INTEGER NOT NULL, "turn" INTEGER, "trail" TEXT NOT NULL, "clocks" TEXT NOT NULL, "is_rematch" INTEGER NOT NULL, "settles_uid" TEXT, "tied" TEXT NOT NULL, "shared" INTEGER NOT NULL, "free_seat" INTEGER NOT NULL, "against_even" INTEGER NOT NULL, "from_file" INTEGER NOT NULL, "changed" INTEGER NOT NULL, "version" TEXT NOT NULL, "started" INTEGER NOT NULL, "evening_uid" TEXT NOT NULL, "counts" INTEGER NOT NULL, "stake" INTEGER NOT NULL, "stamps" TEXT NOT NULL, "evening" INTEGER NOT NULL, "settles" INTEGER, checksum INTEGER NOT NULL);
INSERT INTO "games" VALUES(1,'54df650e03d867d10024f985','chicago','','[{"name": "J\u00fcrgen", "level": null, "user": ""}, {"name": "Ben", "level": null, "user": ""}]','["7c2372c945a1a5fc12da84c6", "7c2372c9c1eae0a4e36dd857"]','{"target": "200", "finish_round": "off"}','7',NULL,'{"dice": "sheet", "owner": "", "hints": true, "shared": false, "private": false, "kept": true, "days": 0, "rungs": []}',1,1485398142,1,0,'[0]','[]','[260, 0]','[1, 2]','{}',0,NULL,'','',0,NULL,'[]',0,0,0,0,1798170351138392,'{"=5889607e":1798170351138393}',1798170351138392,'5c89e50706144bc695d51c4b',1,0,'{}',1,NULL,4113440816);
INSERT INTO "games" VALUES(2,'b31bd0b00711c6221225a7e5','dame','','[{"name": "J\u00fcrgen", "level": null, "user": ""}, {"name": "cpu:hard", "level": "hard", "user": null}]','["7c2372c945a1a5fc12da84c6", ""]','{"king_lands": "anywhere", "huffing": "off"}',NULL,'W:Wc3:Bd4,h8','{"dice": "program", "owner": "", "hints": true, "shared": false, "private": false, "kept": true, "days": 0, "rungs": []}',1,2068886545,0,0,'[]','[]','[]','[]','{}',0,NULL,'','',0,NULL,'[]',0,0,0,0,1798170351138730,'{"=7b50b411":1798170351138731}',1798170351138730,'5c89e50706144bc695d51c4b',1,0,'{}',1,NULL,3603132074);
INSERT INTO "games" VALUES(3,'fe59c8c266fefb2d0c673196','chicago','','[{"name": "Anna", "level": null, "user": ""}, {"name": "Ben", "level": null, "user": ""}, {"name": "Clara", "level": null, "user": ""}]','["7c2372c9bdc175aef01efc65", "7c2372c9c1eae0a4e36dd857", "7c2372c92b858381f3492c3d"]','{"target": "200", "finish_round": "on"}','7',NULL,'{"dice": "sheet", "owner": "", "hints": true, "shared": false, "private": false, "kept": true, "days": 0, "rungs": []}',3,646062636,1,0,'[0]','[]','[260, 7, 7]','[1, 2, 2]','{}',0,NULL,'','',0,NULL,'[]',0,0,0,0,1798218756044654,'{"=2682222c":1798218756044655}',1798218756044654,'0af3f7928b50d55460410b1f',1,50,'{}',2,NULL,3250450010);
INSERT INTO "games" VALUES(4,'1eb96fc6a818d4f258f99923','chicago','','[{"name": "Ben", "level": null, "user": ""}, {"name": "Clara", "level": null, "user": ""}]','["7c2372c9c1eae0a4e36dd857", "7c2372c92b858381f3492c3d"]','{"target": "1", "finish_round": "on"}','4693007023478800480',NULL,'{"dice": "sheet", "owner": "", "hints": true, "shared": false, "private": false, "kept": true, "days": 0, "rungs": []}',2,2222735352,1,0,'[0]','[]','[105, 65]','[1, 2]','{}',0,NULL,'','',0,'fe59c8c266fefb2d0c673196','[1, 2]',0,0,0,0,1798218756067822,'{"=847c3ff8":1798218756067825}',1798218756057092,'0af3f7928b50d55460410b1f',1,50,'{}',2,3,1722009361);
CREATE TABLE home (uid TEXT NOT NULL);
INSERT INTO "home" VALUES('7EE1D9E54EED956D1B21E97D');
CREATE TABLE invitations (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            guest TEXT NOT NULL,
            PRIMARY KEY (game, guest)
        ) WITHOUT ROWID;
CREATE TABLE kitty (id INTEGER PRIMARY KEY AUTOINCREMENT, "uid" TEXT NOT NULL UNIQUE, "owner" TEXT NOT NULL, "group" TEXT NOT NULL, "evening_uid" TEXT, "kind" TEXT NOT NULL, "person" TEXT NOT NULL, "name" TEXT NOT NULL, "amount" INTEGER NOT NULL, "note" TEXT NOT NULL, "date" TEXT NOT NULL, "made" INTEGER NOT NULL, "deleted" INTEGER NOT NULL, "stamp" INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "kitty" VALUES(1,'ba0a235ee6297ec67f52f661','','Würfelrunde','0af3f7928b50d55460410b1f','fine','7c2372c9bdc175aef01efc65','Anna',20,'Zu spät','2026-12-25',1798723597274639,0,1798723597274886,3980947185);
INSERT INTO "kitty" VALUES(2,'9908f3d12d8e7c3717809d1a','','Würfelrunde',NULL,'payment','7c2372c9c1eae0a4e36dd857','Ben',100,'','2026-12-31',1798723597480407,0,1798723597481378,1244112913);
INSERT INTO "kitty" VALUES(3,'c9aa628ded79fbe66d07bf35','','Würfelrunde',NULL,'expense','','',30,'Würfel','2026-12-31',1798723597518225,0,1798723597518422,2352055294);
CREATE TABLE messages (
            id INTEGER PRIMARY KEY,
            game INTEGER REFERENCES games ON DELETE CASCADE,
            pair TEXT NOT NULL,
            sender TEXT NOT NULL,
            name TEXT NOT NULL,
            text TEXT NOT NULL,
            note TEXT NOT NULL,
            said REAL NOT NULL
        );
INSERT INTO "messages" VALUES(1,NULL,'','anna','Anna','Grüß euch','',1798218756.5);
CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            text TEXT NOT NULL,
            fingerprint INTEGER NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'result 1 1 6',1485398142);
INSERT INTO "moves" VALUES(2,0,'c3xe5',2068886545);
INSERT INTO "moves" VALUES(3,0,'result 1 1 6',1485398142);
INSERT INTO "moves" VALUES(3,1,'result 2 2 3',2146474209);
INSERT INTO "moves" VALUES(3,2,'result 2 2 3',646062636);
INSERT INTO "moves" VALUES(4,0,'result 1 2 3',927677397);
INSERT INTO "moves" VALUES(4,1,'result 6 2 3',2222735352);
CREATE TABLE owners (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            owner TEXT NOT NULL,
            PRIMARY KEY (game, owner)
        ) WITHOUT ROWID;
INSERT INTO "owners" VALUES(1,'');
INSERT INTO "owners" VALUES(2,'');
INSERT INTO "owners" VALUES(3,'');
INSERT INTO "owners" VALUES(4,'');
CREATE TABLE people (id INTEGER PRIMARY KEY AUTOINCREMENT, "uid" TEXT NOT NULL UNIQUE, "name" TEXT NOT NULL, "merged_into" TEXT, "former" TEXT NOT NULL, "stamp" INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "people" VALUES(1,'7c2372c92b858381f3492c3d','Klara',NULL,'["clara"]',1798723597450023,1477941901);
CREATE TABLE questions (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            text TEXT NOT NULL
        );
CREATE TABLE rulings (id INTEGER PRIMARY KEY AUTOINCREMENT, "uid" TEXT NOT NULL UNIQUE, "tournament_uid" TEXT NOT NULL, "number" INTEGER NOT NULL, "verdict" TEXT NOT NULL, "stamp" INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "rulings" VALUES(1,'e4d86906421b4acd4b23b21f','f691e91e4f377b572da8cda3',0,'1-0',1798742123005861,2624543508);
INSERT INTO "rulings" VALUES(2,'f4d27c81aa34d9ba7614ac42','f691e91e4f377b572da8cda3',1,'-/+',1798742123011728,2259666498);
CREATE TABLE settings (
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (owner, name)
        ) WITHOUT ROWID;
INSERT INTO "settings" VALUES('','players','["J\u00fcrgen", "cpu:hard"]');
INSERT INTO "settings" VALUES('','theme','"light"');
CREATE TABLE tournaments (id INTEGER PRIMARY KEY AUTOINCREMENT, "uid" TEXT NOT NULL UNIQUE, "game" TEXT NOT NULL, "options" TEXT NOT NULL, "terms" TEXT NOT NULL, "seats" TEXT NOT NULL, "persons" TEXT NOT NULL, "cycles" INTEGER NOT NULL, "made" INTEGER NOT NULL, "begun" INTEGER NOT NULL, "ended" INTEGER NOT NULL, "deleted" INTEGER NOT NULL, "stamp" INTEGER NOT NULL, checksum INTEGER NOT NULL);
INSERT INTO "tournaments" VALUES(1,'f691e91e4f377b572da8cda3','dame','{"king_lands": "anywhere", "huffing": "off"}','{"dice": "program", "owner": "", "hints": false, "shared": false, "private": false, "rated": false, "kept": false, "days": 0, "clock": [300, 3], "tournament": "", "rungs": [], "dated": "day"}','[{"name": "Anna", "level": null, "user": ""}, {"name": "Ben", "level": null, "user": ""}, {"name": "Klara", "level": null, "user": ""}]','["7c2372c9bdc175aef01efc65", "7c2372c9c1eae0a4e36dd857", "7c2372c92b858381f3492c3d"]',1,1798742122992030,1,0,0,1798742122992439,443124512);
CREATE TABLE unread (
            message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
            guest TEXT NOT NULL,
            since REAL NOT NULL,
            PRIMARY KEY (message, guest)
        ) WITHOUT ROWID;
CREATE TABLE visits (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            guest TEXT NOT NULL,
            moves INTEGER NOT NULL,
            time REAL NOT NULL,
            PRIMARY KEY (game, guest)
        ) WITHOUT ROWID;
CREATE INDEX owners_by_owner ON owners (owner);
CREATE INDEX invitations_by_guest ON invitations (guest);
CREATE INDEX messages_by_place ON messages (game, pair);
CREATE INDEX unread_by_guest ON unread (guest);
CREATE INDEX games_by_time ON games (changed);
CREATE INDEX games_by_state ON games (over, changed);
CREATE INDEX games_by_evening ON games (evening);
CREATE INDEX games_by_kind ON games (game, title);
CREATE INDEX games_by_tie ON games (settles) WHERE settles IS NOT NULL;
CREATE INDEX games_with_free_seat ON games (changed) WHERE free_seat;
CREATE INDEX games_against_even ON games (game, changed) WHERE against_even;
CREATE INDEX evenings_by_date ON evenings (date);
CREATE INDEX evenings_by_owner ON evenings (owner, active);
CREATE INDEX kitty_by_owner ON kitty (owner);
CREATE INDEX kitty_by_evening ON kitty (evening_uid);
CREATE INDEX rulings_by_tournament ON rulings (tournament_uid);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('evenings',2);
INSERT INTO "sqlite_sequence" VALUES('games',5);
INSERT INTO "sqlite_sequence" VALUES('kitty',3);
INSERT INTO "sqlite_sequence" VALUES('deletions',1);
INSERT INTO "sqlite_sequence" VALUES('people',1);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1);
INSERT INTO "sqlite_sequence" VALUES('rulings',2);
COMMIT;
PRAGMA user_version = 3;
