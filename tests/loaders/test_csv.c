/* Reading tables as spreadsheets, databases and data frames save them. */
#include "reading.h"

static const struct {
    const char *text, *edges;
    const char *note; /* NULL if nothing is in doubt */
} accepted[] = {
    {"source,target\na,b\nb,c\n", "a>b b>c", NULL},
    {"\xEF\xBB\xBF\"From\";\"To\";\"km\"\r\n\"New York\";Rome;0,5\r\n;;\r\n Rome ; \" x \" ;1",
     "New York>Rome Rome> x ", NULL},
    {"src\tdst\nSmith, Ann\tLee, Bo\n\t\nLee, Bo\t#tag\n", "Smith, Ann>Lee, Bo Lee, Bo>#tag", NULL},
    {"1|2|x,y\r2|3|z,w\r", "1>2 2>3", NULL},
    {"1,2,Action|Comedy\n2,3,Drama|War\n", "1>2 2>3", NULL},
    {"1, 2\n2, 3\n", "1>2 2>3", NULL},
    {"Ann Lee Jr,Bo\nBo,Ann Lee Jr\n", "Ann Lee Jr>Bo Bo>Ann Lee Jr", NULL},
    {"sep=;\na,1;b\nb;a,1\n", "a,1>b b>a,1", NULL},
    {"# note, more\n% more\nfrom,to\n#tag,%x\n", "#tag>%x", NULL},
    {"from,to\nNA,007\n7,null\n", "NA>007 7>null", NULL},
    {"from,to,note\n\"a\nb\",\"c \"\"d\"\"\",\"1,2\n3,4\"\ne,5\" disk,6\" disk\n", "a\nb>c \"d\" e>5\" disk", NULL},
    {"from,to\n'=1+1,''@x\n'-5,'a\n", "=1+1>'@x '-5>'a", NULL},
    {"from,to\n", "", NULL},
    {"from,to,weight,type\n0,0,1,Directed\n0,1,1,Directed\n1,0,1,Directed\n1,1,1,Directed\n", "0>0 0>1 1>0 1>1", NULL},
    {"a,b,1\nc,d,2\n", "a>b c>d", NULL},
    {"a,b,NA\nc,d,2\nb,d,2\n", "a>b c>d b>d", NULL},
    {"a,b,weight\nc,d,2\n", "c>d", NULL},
    {"from,to\nto,go\nfrom,to\n", "to>go from>to", "taken as a header"},
    {"we,go\nfrom,to\nto,go\n", "we>go from>to to>go", NULL},
    {" src | dst \n-----+-----\n   1 |   2\n", "1>2", NULL},
    {"FromNodeId\tToNodeId\n1\t2\n", "1>2", NULL},
    {"Target,Source\na,b\n", "b>a", "from column 2 \"Source\" to column 1"},
    {"Id,source_id,label,TargetID\n1,a,x,b\n", "a>b", "to column 4 \"TargetID\""},
    {",0,1\n0,a,b\n1,b,c\n", "a>b b>c", "from column 2 "},
    {"\"x\" \"y\"\n\"1\" 5 6\n\"2\" 6 7\n", "5>6 6>7", "from column 2 "},
    {"Trade,,\nExported,2024-01-01,\n,,\nfrom,to,tons\na,b,1\n", "a>b", "above line 4 is taken as a title"},
    {"My graph\n\n1,2\n2,3\n", "1>2 2>3", "\"My graph\""},
    {"My little graph\n\na b\nb c\n", "a>b b>c", "\"My little graph\""},
    {"x,y\n1,2\n", "1>2", "line 1, \"x,y\", is taken as a header; use --no-header"},
    {"payer,payee,amount\nA,B,4\n", "A>B", "taken as a header"},
    {"Who,,How much\npayer,payee,amount\nA,B,n/a\n", "A>B", "taken as a title"},
    {"from,to\n1.0,2.0\n", "1.0>2.0", "the id \"1.0\" is text"},
    {"a b c d\nb c\nc a d\n", "a>b b>c c>a", "--format adjacency"},
    {"s|P|A\ts|Q|B\ns|Q|B\ts|R|C\n", "s|P|A>s|Q|B s|Q|B>s|R|C", NULL},
    {"source,target\ns|P|A,s|Q|B\ns|R|C,s|S|D\n", "s|P|A>s|Q|B s|R|C>s|S|D", NULL},
    {"s|P|A,s|Q|B\ns|Q|B,s|R|C\n", "s|P|A>s|Q|B s|Q|B>s|R|C", "--delimiter bar"},
    {"source,target\nRed Hat 9 EL,BSD\nMac OS 14 x,BSD\n", "Red Hat 9 EL>BSD Mac OS 14 x>BSD", NULL},
    {"a b 9 x,y\nb c 14 x,z\n", "a>b b>c", "--delimiter comma"},
    {"source target\na,b c\nc a,b\n", "a,b>c c>a,b", NULL},
    {"from\tto\tweight\n1\t10\t20\t0.5\n2\t20\t30\t1.5\n", "10>20 20>30", "more columns than the header"},
    {"\"from\" \"to\"\n\"2\" \"a\" \"b\"\n\"5\" \"c\" \"d\"\n", "a>b c>d", "from column 2 \"from\""},
    {"from,to\n1,2,9\n2,3,8\n", "1>2 2>3", "more columns than the header, and edges run from column 1"},
    {"to_station,from_station,weight\na,b,1\n", "b>a", "from column 2"},
    {"source_name,source_id,target_id,target_name\na,1,2,b\n", "a>b", "to column 4"},
    {"x,y,valid_from,valid_to\n1,2,3,4\n", "1>2", "from column 1 \"x\" to column 2"},
    {"id,fan_id,star_id,weight\n1,7,8,1\n2,8,9,1\n", "7>8 8>9", "from column 2"},
    {"id,parent_id,name\n1,7,x\n2,1,y\n", "1>7 2>1", "from column 1"},
    {":START_ID(Person),role,:END_ID(Person)\na,x,b\n", "a>b", "to column 3"},
    {"column_0,column_1\na,b\n", "a>b", "taken as a header"},
    {"from to\nNew York Rome\n", "New>York", "ids with blanks"},
    {"#ai,#ml\npython,#ml\nc,python\n", "python>#ml c>python", "line 1, \"#ai,#ml\""},
    {" src | dst\n-----+----\n a | b\n(1 row)\n", "a>b", NULL},
    {"+---+---+\n| src | dst |\n+---+---+\n| 1 | 2 |\n+---+---+\n", "1>2", "from column 2"},
    {"who,film\nann,1\nbo,2\n", "ann>1 bo>2", "taken as a header"},
    {"user_id,item_id\nu7,i9\n", "u7>i9", "taken as a header"},
    {"0,1\nAnn,Bob\nBob,Eve\n", "Ann>Bob Bob>Eve", "line 1, \"0,1\", is taken as a header"},
    {"0,1,2\nAnn,7,0.5\n", "Ann>7", "is taken as a header"},
    {"0,1\nAnn,1\n", "0>1 Ann>1", "is taken as an edge; use --header"},
    {"0,1\n2,3\n", "0>1 2>3", NULL},
    {"0,1\n", "0>1", NULL},
    {"level_0,level_1,0\nAnn,Bob,1\n", "Ann>Bob", "is taken as a header"},
    {"u,v,0\nAnn,Bob,3\n", "u>v Ann>Bob", "is taken as an edge; use --header"},
    {"a,b,0\nb,c,3\n", "a>b b>c", NULL},
    {",Unnamed: 0.1,Unnamed: 0,u,v\n0,0,0,10,20\n1,1,1,20,30\n", "10>20 20>30", "from column 4 \"u\""},
    {"Unnamed: 0,Unnamed: 1,Unnamed: 2\n0,10,20\n1,20,30\n", "10>20 20>30", "from column 2"},
    {"node1,node2\nnode3,node4\n", "node1>node2 node3>node4", "taken as an edge"},
    {"Wer,Wen\nann,bo\n", "Wer>Wen ann>bo", "line 1, \"Wer,Wen\", is taken as an edge; use --header"},
    {"from,to\n1,2\n\xEF\xBB\xBF"
     "from,to\n2,3\nfrom,to\n",
     "1>2 2>3", "comes again in 2 of the rows"},
    {"a,b;c,d\nc,d;a,b\n", "a,b>c,d c,d>a,b", "--delimiter comma"},
};

START_TEST(reads_each_dialect_with_borders_at_every_byte) {
    for (size_t bytes = 0; bytes <= 12; bytes++)
        assert_edges(accepted[_i].text, (manner){.chunk_bytes = bytes, .threads = 3, .piped = bytes % 3 == 1},
                     accepted[_i].edges);
    gg_reading reading = read_text(accepted[_i].text, (manner){0});
    if (accepted[_i].note)
        ASSERT_HAS(reading.detected.notes, accepted[_i].note);
    else
        ck_assert_str_eq(reading.detected.notes, "");
    gg_reading_release(&reading);
}

static const struct {
    const char *text;
    manner how;
    const char *edges;
} settled[] = {
    {"Wer,Wen\nann,bo\n", {.header = GG_HEADER_PRESENT}, "ann>bo"},
    {"3 2\n1 2\n3 2\n", {.header = GG_HEADER_PRESENT}, "1>2 3>2"},
    {"from,to\n1,2\n", {.header = GG_HEADER_ABSENT}, "from>to 1>2"},
    {"Title\nWer,wen,Wen\na,b,c\n", {.columns = "Wen, wer"}, "c>a"},
    {"9 1 2\n9 2 3\n", {.columns = "3,2"}, "2>1 3>2"},
    {"when,x,y\nnow,1,2\n", {.columns = "2,3"}, "1>2"},
    {"a:b,c\n", {.delimiter = ':'}, "a>b,c"},
    {"a,b c\n", {.format = "edges"}, "a,b>c"},
    {"4 500\t3\n", {.name = "a.tsv"}, "4 500>3"},
    {"3\t\t5\n", {.name = "a.tsv", .format = "edges"}, "3>5"},
    {"from,to\na,a\nb,a\n", {.bipartite = true}, "L:a>R:a L:b>R:a"},
    {"Source,Target,Type\na,b,Directed\nb,c,Undirected\nc,c,undirected\n",
     {.direction = GG_DIRECTED},
     "a>b b>c c>b c>c"},
    {"Source,Target,Type\na,b,Directed\nb,c,Mutual\n", {.direction = GG_UNDIRECTED}, "a>b b>c"},
};

START_TEST(options_settle_the_reading) {
    assert_edges(settled[_i].text, settled[_i].how, settled[_i].edges);
}

static const struct {
    const char *text;
    manner how;
    const char *where, *what;
} refused[] = {
    {"a,b\nc\nb,e\n", {0}, ":2: ", "too few columns"},
    {"a,b\n# note\nb,e\n", {0}, ":2: ", "only above the first row"},
    {"1,\n2,3\n", {0}, ":1: ", "column 2 has no id"},
    {"1\t2\t5\n3\t\t5\n", {0}, ":2: ", "column 2 has no id"},
    {"from,to,x\na,b,\"1\r\n2\n\"\n,c,d\n", {0}, ":5: ", "column 1 has no id"},
    {"from,to\na,b\nb,\"c\nd,e\n", {0}, ":3: ", "never closed"},
    {"from,to,x\na,b,\"5\nc,d,\"6\n", {0}, ":2: ", "runs into a later one"},
    {"from,to\n\"a\"b,c\n", {0}, ":2: ", "do not enclose it"},
    {"Source,Target,Type\na,b,Undirected\nb,c,Directed\n", {0}, ":3: ", "use --directed"},
    {"Source,Target,Type\na,b,Undirected\nb,c,Both\n", {0}, ":3: ", "\"Both\" is neither"},
    {",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0\n", {0}, ":1: ", "adjacency matrix"},
    {"0 1 1 0\n1 0 0 1\n1 0 0 0\n0 1 0 0\n", {0}, ":1: ", "adjacency matrix"},
    {"a,b,c,d\n0,1,1,0\n1,0,0,1\n1,0,0,0\n0,1,0,0\n", {0}, ":1: ", "adjacency matrix"},
    {"a -> b\n", {0}, ":1: ", "--columns 1,3"},
    {"a pp b\n", {.name = "a.sif"}, "a.sif: ", "Cytoscape"},
    {"Ann Lee E1 {}\n", {0}, ":1: ", "its ids hold blanks"},
    {"# GMT\nz 0\na 2\nb {}\nz {'weight': 3}\nb 0\n", {0}, ":2: ", "multi-line adjacency list"},
    {"0,1\n1,{}\n1,0\n", {.name = "a.adjlist"}, ":1: ", "multi-line adjacency list"},
    {"x,y\na,b\n", {.columns = "x,z"}, ":1: ", "no column is named \"z\" in \"x,y\""},
    {"1,2\n", {.columns = "1,2,3"}, "input: ", "no column 3"},
    {"1,2,3\n2,3,0,5\n", {.weights = GG_NEED_WEIGHTS}, ":2: ", "decimal comma, or two columns"},
    {"1\t2\t3\n2\t3\t1,250\n", {.weights = GG_NEED_WEIGHTS}, ":2: ", "or a thousands separator"},
    {"1;2;1.250\n2;3;0,5\n", {.weights = GG_NEED_WEIGHTS}, ":1: ", "since line 2 has a decimal comma"},
    {"a b {'weight': Fraction(1, 2)}\n", {.weights = GG_NEED_WEIGHTS}, ":1: ", "\"Fraction(1, 2)\" is not a number"},
    {"1,2,3\n2,3,x\n", {.weights = GG_ANY_WEIGHTS}, ":2: ", "--columns"},
};

START_TEST(names_the_line_and_the_cause) {
    manner how = refused[_i].how;
    for (how.threads = 3; how.chunk_bytes <= 8; how.chunk_bytes++)
        assert_refused(refused[_i].text, how, GG_ERROR_FORMAT, refused[_i].where, refused[_i].what);
}

START_TEST(refuses_options_that_cannot_apply) {
    static const char *const columns[] = {"", "1", "0,1", "a,,b", "1,2,3,4"};
    for (size_t i = 0; i < GG_LENGTH(columns); i++)
        assert_refused("1,2\n", (manner){.columns = columns[i]}, GG_ERROR_ARGUMENT, columns[i], "two or three");
    assert_refused("1,2\n", (manner){.delimiter = '"'}, GG_ERROR_ARGUMENT, "input", "cannot be the delimiter");
    assert_refused(PATTERN "1 1 0\n", (manner){.columns = "1,2"}, GG_ERROR_ARGUMENT, "--columns", "mtx");
}

static const struct {
    const char *text, *columns;
    gg_weight_use use;
    double weights[2]; /* both 0 for a reading without weights */
} weighed[] = {
    {"from,to,year,Weight\na,b,1999,2\nb,c,2000,\n", NULL, GG_NEED_WEIGHTS, {2, 1}},
    {"a;b;0,5\nb;c;1,250\n", NULL, GG_NEED_WEIGHTS, {0.5, 1.25}},
    {"a,b,\"0,5\"\nb,c,1e3\n", NULL, GG_NEED_WEIGHTS, {0.5, 1000}},
    {"1 2 0,5\n2 3 2\n", NULL, GG_NEED_WEIGHTS, {0.5, 2}},
    {"1,2,3,4\n2,3,5,6\n", "1,2,4", GG_NEED_WEIGHTS, {4, 6}},
    {"1,2,3\n2,3,n/a\n", "1,2", GG_NEED_WEIGHTS, {1, 1}},
    {",from,to,km\n0,a,b,7\n1,b,c,8\n", NULL, GG_NEED_WEIGHTS, {7, 8}},
    {"km,from,to\n7,a,b\n8,b,c\n", NULL, GG_NEED_WEIGHTS, {7, 8}},
    {"Id,from,to\n7,a,b\n8,b,c\n", NULL, GG_NEED_WEIGHTS, {1, 1}},
    {"Source,Target,Type\na,b,Directed\nb,c,Directed\n", NULL, GG_NEED_WEIGHTS, {1, 1}},
    {"0 1 {'a': 1, 'weight': np.float64(4.5)}\n1 2 {}\n", NULL, GG_ANY_WEIGHTS, {4.5, 1}},
    {"a b {'weight': 4}\nb c {'weight': 2, 'x': 7}\n", NULL, GG_NEED_WEIGHTS, {4, 2}},
    {"1 2 {'weight':7, 'color':'green'}\n2 3 { \"weight\" : 27 }\n", NULL, GG_ANY_WEIGHTS, {7, 27}},
    {"New York\tRome\t{'weight': 4}\nRome\tOslo\t{}\n", NULL, GG_ANY_WEIGHTS, {4, 1}},
    {"a,b,{'t': (1, 2), 'weight': 4, 'x': 5}\nb,c,{'weight': 2}\n", NULL, GG_ANY_WEIGHTS, {4, 2}},
    {"a;b;{'m': {'weight': 9}, 'weight': 4}\nb;c;{'s': 'it\\'s, \\'weight\\': 9'}\n", NULL, GG_NEED_WEIGHTS, {4, 1}},
    {"from,to,data\na,b,\"{\"\"x\"\": 1, \"\"weight\"\": 4}\"\nb,c,{'Weight': 2}\n", NULL, GG_NEED_WEIGHTS, {4, 1}},
    {"a b {'weight': 4}\nc d {'weight': 2}\n", NULL, GG_NEED_WEIGHTS, {4, 2}},
    {"a b {'source': 'x', 'target': 'y', 'weight': 4}\nc d {}\n", NULL, GG_NEED_WEIGHTS, {4, 1}},
    {"a b {3F25-04E0}\nb c {0305-E82C}\n", NULL, GG_ANY_WEIGHTS, {0, 0}},
    {"Source,Target,Id\na,b,7\nb,c,8\n", NULL, GG_ANY_WEIGHTS, {0, 0}},
    {"1,2\n2,3,-4\n", NULL, GG_ANY_WEIGHTS, {1, -4}},
    {"1,2\n2,3\n", NULL, GG_ANY_WEIGHTS, {0, 0}},
    {"1,2,likes\n2,3,knows\n", NULL, GG_ANY_WEIGHTS, {0, 0}},
};

START_TEST(finds_the_weights) {
    const manner how = {.columns = weighed[_i].columns, .weights = weighed[_i].use, .chunk_bytes = 1};
    gg_reading reading = read_text(weighed[_i].text, how);
    ck_assert_uint_eq(reading.edges.block_count, 2);
    ck_assert(reading.weighted == (weighed[_i].weights[0] != 0));
    for (size_t i = 0; i < 2; i++)
        ck_assert(reading.weighted ? *reading.edges.blocks[i].weights == weighed[_i].weights[i]
                                   : !reading.edges.blocks[i].weights);
    gg_reading_release(&reading);
}

START_TEST(says_what_it_found) {
    gg_reading reading =
        read_text("Source;Target;Type;Label;Weight\na;b;Undirected;x;2\n", (manner){.weights = GG_ANY_WEIGHTS});
    ck_assert_str_eq(reading.format, "csv");
    ck_assert_str_eq(reading.detected.delimiter, "semicolon");
    ck_assert(reading.detected.header);
    ck_assert_str_eq(reading.detected.columns,
                     "source 1 \"Source\", target 2 \"Target\", weight 5 \"Weight\", direction 3 \"Type\"");
    ck_assert_int_eq(reading.direction, GG_UNDIRECTED);
    ASSERT_HAS(reading.detected.notes, "left out: column 4 \"Label\";");
    gg_reading_release(&reading);
    reading = read_text("a,b,{'weight': 2, 'x': 1}\n", (manner){.weights = GG_ANY_WEIGHTS});
    ASSERT_HAS(reading.detected.notes, "left out: the attributes other than a weight;");
    gg_reading_release(&reading);
    reading = read_text("a;b;1.250\nb;c;900\n", (manner){.weights = GG_NEED_WEIGHTS});
    ASSERT_HAS(reading.detected.notes, "\"1.250\" is taken as a decimal point");
    gg_reading_release(&reading);
}

START_TEST(an_empty_type_in_the_first_row_goes_with_the_others) {
    gg_reading reading = read_text("Source,Target,Type\na,b,\nb,c,Undirected\n", (manner){0});
    ck_assert_int_eq(reading.direction, GG_UNDIRECTED);
    ck_assert_uint_eq(gg_edge_list_count(&reading.edges), 2);
    gg_reading_release(&reading);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("csv");
    TCase *tests = test_case(suite, "csv");
    tcase_add_loop_test(tests, reads_each_dialect_with_borders_at_every_byte, 0, GG_LENGTH(accepted));
    tcase_add_loop_test(tests, options_settle_the_reading, 0, GG_LENGTH(settled));
    tcase_add_loop_test(tests, names_the_line_and_the_cause, 0, GG_LENGTH(refused));
    tcase_add_test(tests, refuses_options_that_cannot_apply);
    tcase_add_loop_test(tests, finds_the_weights, 0, GG_LENGTH(weighed));
    tcase_add_test(tests, says_what_it_found);
    tcase_add_test(tests, an_empty_type_in_the_first_row_goes_with_the_others);
    return suite;
}
