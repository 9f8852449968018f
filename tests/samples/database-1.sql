BEGIN TRANSACTION;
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
        );
INSERT INTO "games" VALUES(1,'chicago','[{"name": "J\u00fcrgen", "level": null, "user": ""}, {"name": "Ben", "level": null, "user": ""}]','{"target": "200", "finish_round": "off"}','7',NULL,'{"dice": "sheet", "owner": "", "hints": true}',1,1,'[0]','[]','[260, 0]',1,1.79817035113839221007e+09,1.79817035113839221007e+09);
INSERT INTO "games" VALUES(2,'dame','[{"name": "J\u00fcrgen", "level": null, "user": ""}, {"name": "cpu:hard", "level": "hard", "user": null}]','{"king_lands": "anywhere", "huffing": "off"}',NULL,'W:Wc3:Bd4,h8','{"dice": "program", "owner": "", "hints": true}',1,0,'[]','[]','[]',1,1.79817035113873028759e+09,1.79817035113873028759e+09);
CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            text TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'result 1 1 6');
INSERT INTO "moves" VALUES(2,0,'c3xe5');
CREATE TABLE owners (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            owner TEXT NOT NULL,
            PRIMARY KEY (game, owner)
        ) WITHOUT ROWID;
INSERT INTO "owners" VALUES(1,'');
INSERT INTO "owners" VALUES(2,'');
CREATE TABLE settings (
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (owner, name)
        ) WITHOUT ROWID;
INSERT INTO "settings" VALUES('','players','["J\u00fcrgen", "cpu:hard"]');
INSERT INTO "settings" VALUES('','theme','"light"');
CREATE INDEX games_by_time ON games (changed);
CREATE INDEX games_by_state ON games (over, changed);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 1;
