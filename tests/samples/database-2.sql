BEGIN TRANSACTION;
CREATE TABLE evenings (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            owner TEXT NOT NULL,
            date TEXT NOT NULL,
            "group" TEXT NOT NULL,
            counting TEXT NOT NULL,
            stake INTEGER NOT NULL,
            people TEXT NOT NULL,
            closed INTEGER NOT NULL,
            by_hand INTEGER NOT NULL,
            started REAL NOT NULL,
            active REAL NOT NULL
        );
INSERT INTO "evenings" VALUES(1,'','2026-12-25','','last',0,'[]',0,0,1.79817035113839221007e+09,1.79817035113873028759e+09);
INSERT INTO "evenings" VALUES(2,'','2026-12-25','Würfelrunde','last',50,'["Anna", "Ben", "Clara"]',1,1,1.79821875604093384744e+09,1.79821875604093384744e+09);
CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL,
            seats TEXT NOT NULL,
            options TEXT NOT NULL,
            seed TEXT,
            position TEXT,
            terms TEXT NOT NULL,
            moves INTEGER NOT NULL,
            over INTEGER NOT NULL,
            winners TEXT NOT NULL,
            losers TEXT NOT NULL,
            scores TEXT NOT NULL,
            revision INTEGER NOT NULL,
            started REAL NOT NULL,
            changed REAL NOT NULL
        , evening INTEGER, places TEXT NOT NULL DEFAULT '[]', joined INTEGER NOT NULL DEFAULT 0, counts INTEGER NOT NULL DEFAULT 1, settles INTEGER, tied TEXT NOT NULL DEFAULT '[]', turn INTEGER, trail TEXT NOT NULL DEFAULT '', wins_before TEXT NOT NULL DEFAULT '[]');
INSERT INTO "games" VALUES(1,'chicago','[{"name": "J\u00fcrgen", "level": null, "user": ""}, {"name": "Ben", "level": null, "user": ""}]','{"target": "200", "finish_round": "off"}','7',NULL,'{"dice": "sheet", "owner": "", "hints": true}',1,1,'[0]','[]','[260, 0]',1,1.79817035113839221007e+09,1.79817035113839221007e+09,1,'[1, 2]',0,1,NULL,'[]',NULL,'','[]');
INSERT INTO "games" VALUES(2,'dame','[{"name": "J\u00fcrgen", "level": null, "user": ""}, {"name": "cpu:hard", "level": "hard", "user": null}]','{"king_lands": "anywhere", "huffing": "off"}',NULL,'W:Wc3:Bd4,h8','{"dice": "program", "owner": "", "hints": true}',1,0,'[]','[]','[]',1,1.79817035113873028759e+09,1.79817035113873028759e+09,1,'[]',0,1,NULL,'[]',NULL,'','[]');
INSERT INTO "games" VALUES(3,'chicago','[{"name": "Anna", "level": null, "user": ""}, {"name": "Ben", "level": null, "user": ""}, {"name": "Clara", "level": null, "user": ""}]','{"target": "200", "finish_round": "on"}','7',NULL,'{"dice": "sheet", "owner": "", "hints": true, "shared": false}',3,1,'[0]','[]','[260, 7, 7]',1,1.79821875604465413094e+09,1.79821875604465413094e+09,2,'[1, 2, 2]',0,1,NULL,'[]',NULL,'','[]');
INSERT INTO "games" VALUES(4,'chicago','[{"name": "Ben", "level": null, "user": ""}, {"name": "Clara", "level": null, "user": ""}]','{"target": "1", "finish_round": "on"}','4693007023478800480',NULL,'{"dice": "sheet", "owner": "", "hints": true, "shared": false}',2,1,'[0]','[]','[105, 65]',3,1.79821875605709242821e+09,1.79821875606782197957e+09,2,'[1, 2]',0,1,3,'[1, 2]',NULL,'','[]');
INSERT INTO "games" VALUES(5,'chicago','[{"name": "Anna", "level": null, "user": ""}, {"name": "Ben", "level": null, "user": ""}, {"name": "J\u00fcrgen", "level": null, "user": ""}]','{"target": "200", "finish_round": "off"}','7',NULL,'{"dice": "sheet", "owner": "", "hints": true, "shared": false}',3,1,'[1]','[]','[105, 300, 0]',4,1.79821875607157087321e+09,1.79821875608365797996e+09,2,'[2, 1, 3]',1,0,NULL,'[]',NULL,'','[]');
CREATE TABLE invitations (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            guest TEXT NOT NULL,
            PRIMARY KEY (game, guest)
        ) WITHOUT ROWID;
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
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'result 1 1 6');
INSERT INTO "moves" VALUES(2,0,'c3xe5');
INSERT INTO "moves" VALUES(3,0,'result 1 1 6');
INSERT INTO "moves" VALUES(3,1,'result 2 2 3');
INSERT INTO "moves" VALUES(3,2,'result 2 2 3');
INSERT INTO "moves" VALUES(4,0,'result 1 2 3');
INSERT INTO "moves" VALUES(4,1,'result 6 2 3');
INSERT INTO "moves" VALUES(5,0,'result 1 2 3');
INSERT INTO "moves" VALUES(5,1,'join Jürgen');
INSERT INTO "moves" VALUES(5,2,'result 1 1 1');
CREATE TABLE owners (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            owner TEXT NOT NULL,
            PRIMARY KEY (game, owner)
        ) WITHOUT ROWID;
INSERT INTO "owners" VALUES(1,'');
INSERT INTO "owners" VALUES(2,'');
INSERT INTO "owners" VALUES(3,'');
INSERT INTO "owners" VALUES(4,'');
INSERT INTO "owners" VALUES(5,'');
CREATE TABLE settings (
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (owner, name)
        ) WITHOUT ROWID;
INSERT INTO "settings" VALUES('','players','["J\u00fcrgen", "cpu:hard"]');
INSERT INTO "settings" VALUES('','theme','"light"');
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
CREATE INDEX games_by_time ON games (changed);
CREATE INDEX games_by_state ON games (over, changed);
CREATE INDEX evenings_by_date ON evenings (date);
CREATE INDEX evenings_by_owner ON evenings (owner, by_hand, active);
CREATE INDEX games_by_evening ON games (evening);
CREATE INDEX games_with_free_seat ON games (changed) WHERE over = 0 AND instr(seats, '{"name": "?", "level": null, "user": null');
CREATE INDEX games_against_even ON games (game, changed) WHERE over AND instr(seats, '"level": "even"');
CREATE INDEX owners_by_owner ON owners (owner);
CREATE INDEX invitations_by_guest ON invitations (guest);
CREATE INDEX messages_by_place ON messages (game, pair);
CREATE INDEX unread_by_guest ON unread (guest);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('evenings',2);
INSERT INTO "sqlite_sequence" VALUES('games',5);
COMMIT;
PRAGMA user_version = 2;
