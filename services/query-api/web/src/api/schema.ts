// Made by `make web` from the API's OpenAPI document.
export interface paths {
    "/v1/workspaces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Workspaces */
        get: operations["list_workspaces"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/workspaces/{workspace}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Workspace */
        get: operations["get_workspace"];
        /**
         * Create Workspace
         * @description Create the workspace if it is absent.
         */
        put: operations["create_workspace"];
        post?: never;
        /**
         * Delete Workspace
         * @description Erase the workspace and all that it holds. The erasure goes on if the caller leaves or the server restarts.
         */
        delete: operations["delete_workspace"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Key Rights
         * @description What the key that is sent may do. Where no key is needed, a request with none may do everything.
         */
        get: operations["get_key_rights"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/documents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Documents */
        get: operations["list_documents"];
        put?: never;
        /**
         * Upload Documents
         * @description One `file` gives its Document. Several, or any number of `files`, give a list in the same order.
         */
        post: operations["upload_documents"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/documents/{document_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Document */
        get: operations["get_document"];
        put?: never;
        post?: never;
        /**
         * Delete Document
         * @description The document is hidden at once. Its erasure counts as pending until every store is clean.
         */
        delete: operations["delete_document"];
        options?: never;
        head?: never;
        /**
         * Change Document
         * @description If that changes the paper's header, the document is pending until all that follows has been derived.
         */
        patch: operations["change_document"];
        trace?: never;
    };
    "/documents/{document_id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry Document
         * @description A failed document goes on from the stage where it failed. A partial one is read again.
         */
        post: operations["retry_document"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/documents/{document_id}/reprocess": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reprocess Document
         * @description Run every stage again. The document stays searchable meanwhile.
         */
        post: operations["reprocess_document"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/documents/{document_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get File
         * @description The original file, byte for byte.
         */
        get: operations["get_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/labels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Labels
         * @description The collections and then the tags, by which search, Ask and the exports can be narrowed.
         */
        get: operations["list_labels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/documents/{document_id}/evidence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Place Evidence
         * @description Where to highlight. The item decides if the document still has it, and otherwise the quote.
         */
        get: operations["place_evidence"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/papers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Papers
         * @description With `in_library=false`: the works that are cited but that the library lacks, which are in no collection.
         */
        get: operations["list_papers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/papers/{paper_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Paper
         * @description The id of a stub that has become a library paper, or the other way round, gives the paper as it is now.
         */
        get: operations["get_paper"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/entities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Entities
         * @description All of one type, or all that a name may mean.
         */
        get: operations["list_entities"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/entities/{entity_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Entity
         * @description With its other sizes or versions. The id of one that has been merged gives the entity that it became.
         */
        get: operations["get_entity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/papers/{paper_id}/relation/{other_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Relation */
        get: operations["get_relation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/lineage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Lineage
         * @description Nearest first. A size of a method has the lineage of that method.
         */
        get: operations["get_lineage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Leaderboard
         * @description One leaderboard, never a mixture. What is not given is chosen, and the answer names it.
         */
        get: operations["get_leaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/disagreements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Disagreements
         * @description With `paper_id`: those in which that paper is on either side.
         */
        get: operations["list_disagreements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/papers/{paper_id}/citation-check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check Paper
         * @description Only papers that appeared before it can be missing.
         */
        get: operations["check_paper"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/citation-check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Draft
         * @description Takes one `file`, waits while it is read, and keeps nothing of it.
         */
        post: operations["check_draft"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/citation-map": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Citation Map
         * @description Each of the library's papers, with those of the library that it cites.
         */
        get: operations["get_citation_map"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/influence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Rank Papers
         * @description By PageRank over citations. With `with_stubs`, works that are only cited are ranked too.
         */
        get: operations["rank_papers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/wanted-papers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Wanted Papers
         * @description Works that several of the library's papers cite, and that it does not hold.
         */
        get: operations["list_wanted_papers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/gaps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Gaps
         * @description Of the methods that the library proposes, in any of their sizes.
         */
        get: operations["list_gaps"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/authors/bridges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Bridges
         * @description The authors who join teams that otherwise do not work together.
         */
        get: operations["list_bridges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/authors/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Groups
         * @description Authors who are joined by chains of co-authorship, the largest group first.
         */
        get: operations["list_groups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/authors/affiliations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Affiliations */
        get: operations["get_affiliations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/edits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Edits */
        get: operations["list_edits"];
        put?: never;
        /**
         * Make Edit
         * @description It counts as pending until all that follows from it has been derived.
         */
        post: operations["make_edit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/edits/{edit_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Undo Edit
         * @description The graph becomes what it would have been without this edit. Other edits stay.
         */
        delete: operations["undo_edit"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review/results": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Held Results
         * @description How many results of each paper are held. The paper gives them, with their doubts.
         */
        get: operations["list_held_results"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review/names": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Near Misses
         * @description Pairs that look like a typo or an abbreviation, and that the rules left apart. The more mentioned is first.
         */
        get: operations["list_near_misses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/gold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Load Gold
         * @description Write a gold graph into an empty workspace, all of it or none. The workspace can then only be read or erased.
         */
        put: operations["load_gold"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Search Library
         * @description Passages by meaning and keywords, best first, each with its page and box.
         */
        post: operations["search_library"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graph/nodes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Nodes
         * @description With `document_id`: that document, its evidence, and the entities and papers that it names.
         */
        get: operations["list_nodes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graph/nodes/{node_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Node
         * @description The id of an entity or a paper that has been merged gives the node that it became.
         */
        get: operations["get_node"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graph/edges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Edges
         * @description With `node_id`: the edges into and out of that node.
         */
        get: operations["list_edges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/episodes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Episodes
         * @description One user's, in the order in which they happened.
         */
        get: operations["list_episodes"];
        put?: never;
        /**
         * Add Episodes
         * @description All are stored, or none is. Sending one again adds nothing, and retries it if it has failed.
         */
        post: operations["add_episodes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/episodes/{episode_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Episode */
        get: operations["get_episode"];
        put?: never;
        post?: never;
        /**
         * Delete Episode
         * @description Erases it and all that came from it, in history too. A fact that it had ended holds again.
         */
        delete: operations["delete_episode"];
        options?: never;
        head?: never;
        /**
         * Change Episode
         * @description Any change but a pin erases what came from it, and reads it again.
         */
        patch: operations["change_episode"];
        trace?: never;
    };
    "/facts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Facts
         * @description A user's, and those of the workspace's documents, in the order in which they became true.
         */
        get: operations["list_facts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/facts/{fact_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Fact
         * @description With every version of it, and the sentences that began and ended it.
         */
        get: operations["get_fact"];
        put?: never;
        post?: never;
        /**
         * Delete Fact
         * @description With its history. Its sentences are no longer recalled, and a fact that it had ended stays ended.
         */
        delete: operations["delete_fact"];
        options?: never;
        head?: never;
        /**
         * Change Fact
         * @description A correction is a new version, on the user's word.
         */
        patch: operations["change_fact"];
        trace?: never;
    };
    "/facts/{fact_id}/reinstate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reinstate Fact
         * @description Undoes its ending. What had replaced it stays true beside it.
         */
        post: operations["reinstate_fact"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/entities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Memory Entities */
        get: operations["list_memory_entities"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/entities/{thing_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Memory Entity
         * @description An id still resolves after a merge. `/facts?entity_id=` gives what is known of it.
         */
        get: operations["get_memory_entity"];
        put?: never;
        post?: never;
        /**
         * Delete Memory Entity
         * @description With the facts of which it is the subject or the object. The episodes stay.
         */
        delete: operations["delete_memory_entity"];
        options?: never;
        head?: never;
        /** Change Memory Entity */
        patch: operations["change_memory_entity"];
        trace?: never;
    };
    "/memory/entities/{thing_id}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Merge Memory Entity
         * @description It outranks the rules and the model. Answers with the merged entity.
         */
        post: operations["merge_memory_entity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/entities/{thing_id}/split": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Split Memory Entity
         * @description Makes one of its names an entity of its own, and answers with that. No rule or model joins them again.
         */
        post: operations["split_memory_entity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/graph": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Memory Graph */
        get: operations["get_memory_graph"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Users
         * @description Those who have sent episodes. It needs a key for all users.
         */
        get: operations["list_users"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Memory
         * @description A line for each episode, fact with its history, entity, session and item of a session.
         */
        get: operations["export_memory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Erase Memory
         * @description Erases one user's episodes, facts, entities and sessions from every store.
         */
        delete: operations["erase_memory"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/recall": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Recall Context
         * @description What matters for a query, from the user's memory and the library, as one block within the token budget.
         */
        post: operations["recall_context"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/working": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Working Memory
         * @description The entities and concepts that are in focus now.
         */
        get: operations["get_working_memory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Memory Sessions
         * @description The one with the latest turn first.
         */
        get: operations["list_memory_sessions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/sessions/{session_id}/end": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * End Memory Session
         * @description Runs the session's cycle now. For a session that has ended, that does nothing.
         */
        post: operations["end_memory_session"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/syntheses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Syntheses
         * @description The latest first.
         */
        get: operations["list_syntheses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/intents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Intents
         * @description The most recently touched first.
         */
        get: operations["list_intents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/intents/{intent_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Intent
         * @description Its episodes stay.
         */
        delete: operations["delete_intent"];
        options?: never;
        head?: never;
        /**
         * Change Intent
         * @description It counts as a touch, and a later message can change it again.
         */
        patch: operations["change_intent"];
        trace?: never;
    };
    "/communities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Communities
         * @description One user's, or without a `user_id` the library's. The largest first.
         */
        get: operations["list_communities"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/communities/{community_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Community */
        get: operations["get_community"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/summaries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Summaries
         * @description One user's, or without a `user_id` the library's.
         */
        get: operations["list_summaries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/summaries/{summary_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Summary */
        get: operations["get_summary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/cycles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Cycles
         * @description One user's or the library's, the newest first.
         */
        get: operations["list_cycles"];
        put?: never;
        /**
         * Run Cycle
         * @description Beside the scheduled ones, which still run when they are due.
         */
        post: operations["run_cycle"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/cycles/{run_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Cycle */
        get: operations["get_cycle"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/associations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Associations */
        get: operations["list_associations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/archive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Archive
         * @description By run.
         */
        get: operations["list_archive"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/archive/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restore Archived
         * @description What is restored is not archived again for `episodic_days`.
         */
        post: operations["restore_archived"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/memory/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Memory Metrics
         * @description They are graph statistics, and do not measure consciousness.
         */
        get: operations["get_memory_metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ask": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask Question
         * @description A short answer made of facts, each with its page and quote, and the queries that found them.
         */
        post: operations["ask_question"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/ask/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stream Answer
         * @description A `step` for each stage of the work, and then the `answer`, or an `error` with problem details.
         */
        post: operations["stream_answer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send Message
         * @description The main model's reply, from what is recalled and the session's last turns. Both turns are stored.
         */
        post: operations["send_message"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chat/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stream Reply
         * @description `recalled`, a `delta` for each piece of text, and then `done`, or an `error` with problem details.
         */
        post: operations["stream_reply"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chat/buffer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Buffer
         * @description The session's last turns, oldest first, from which the next reply is shown as many as fit.
         */
        get: operations["read_buffer"];
        put?: never;
        post?: never;
        /**
         * Clear Buffer
         * @description Erases the session's read-only turns. The others are episodes, and are erased as such.
         */
        delete: operations["clear_buffer"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Sessions
         * @description One user's, the latest first.
         */
        get: operations["list_sessions"];
        put?: never;
        /**
         * Create Session
         * @description Asking with a new `session_id` makes one too. An id that exists gives that session.
         */
        post: operations["create_session"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Session */
        get: operations["get_session"];
        put?: never;
        post?: never;
        /**
         * Delete Session
         * @description With its questions, insights and reading list.
         */
        delete: operations["delete_session"];
        options?: never;
        head?: never;
        /** Rename Session */
        patch: operations["rename_session"];
        trace?: never;
    };
    "/sessions/{session_id}/questions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Questions */
        get: operations["list_questions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}/insights": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Insights */
        get: operations["list_insights"];
        put?: never;
        /**
         * Create Insight
         * @description It is linked to the methods, datasets, papers and authors that it names.
         */
        post: operations["create_insight"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}/insights/{insight_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete Insight */
        delete: operations["delete_insight"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}/reading-list": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Reading List */
        get: operations["get_reading_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}/reading-list/{paper_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Put On Reading List
         * @description Adds a paper, or changes its note or whether it has been read.
         */
        put: operations["put_on_reading_list"];
        post?: never;
        /** Take Off Reading List */
        delete: operations["take_off_reading_list"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/{session_id}/news": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get News
         * @description Documents added since a time. Those that name or cite what the session is about come first.
         */
        get: operations["get_news"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/export/references": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export References
         * @description The library's papers. With `in_library=false`: the works that are only cited, which are in no collection.
         */
        get: operations["export_references"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/export/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Leaderboard
         * @description The leaderboard that `/leaderboard` gives.
         */
        get: operations["export_leaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/export/graph": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Graph
         * @description The nodes of some types, and the edges among them.
         */
        get: operations["export_graph"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/export/answer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Export Answer
         * @description Asks as `/ask` does, and gives the answer with a footnote for each fact.
         */
        post: operations["export_answer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/export/sessions/{session_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Session
         * @description Its questions and answers, insights and reading list.
         */
        get: operations["export_session"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/chat/completions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create Completion
         * @description OpenAI's route, with what is recalled added to the request. Only the new turn is stored.
         */
        post: operations["create_completion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{user_id}/chat/completions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create Completion For User
         * @description The same, with this user's memory.
         */
        post: operations["create_completion_for_user"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Models
         * @description The configured model, or none.
         */
        get: operations["list_models"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{user_id}/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Models For User
         * @description The same, for a client whose base URL is a user's.
         */
        get: operations["list_models_for_user"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/mcp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Call Mcp
         * @description One JSON-RPC message of the Model Context Protocol. Past the key's check, errors are that protocol's too.
         */
        post: operations["call_mcp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{user_id}/mcp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Call Mcp For User
         * @description The same, with this user's memory.
         */
        post: operations["call_mcp_for_user"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Usage
         * @description In all, and by stage and model. Deleting a document does not lower it.
         */
        get: operations["get_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/usage/sources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Source Usage
         * @description By document, and by episode of the users whom the key reaches.
         */
        get: operations["list_source_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/usage/cap": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Put Token Cap
         * @description Work that was paused at the cap goes on by itself once it is raised.
         */
        put: operations["put_token_cap"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Status */
        get: operations["get_status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Dead Letters
         * @description Work that used up its attempts, or whose input was bad. A user's is shown to a key that reaches them.
         */
        get: operations["list_dead_letters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/dead-letters/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replay Dead Letters
         * @description Queue failed work again, at the stage where it failed.
         */
        post: operations["replay_dead_letters"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/documents/{document_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow Document
         * @description A `step` for each entry of the history, then the finished `document`, or `deleted`.
         */
        get: operations["follow_document"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow Workspace
         * @description A `document` whenever one changes, and the `status` whenever that does. The stream has no end.
         */
        get: operations["follow_workspace"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Live */
        get: operations["live"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Ready
         * @description 200 while every store answers, so that work can be accepted.
         */
        get: operations["ready"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Metrics
         * @description Prometheus metrics.
         */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** About */
        About: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Kind */
            kind: string;
        };
        /** Affiliation */
        Affiliation: {
            institution: components["schemas"]["Thing"];
            /** First Year */
            first_year: number | null;
            /** Last Year */
            last_year: number | null;
            /** Papers */
            papers: components["schemas"]["PaperName"][];
        };
        /** Answer */
        Answer: {
            /**
             * Answer
             * @description Each sentence ends with the numbers of its facts, as in [1].
             */
            answer: string;
            /**
             * Verdict
             * @description For a yes-or-no question that the graph can decide.
             */
            verdict?: boolean | null;
            /**
             * Facts
             * @default []
             */
            facts: components["schemas"]["AnswerFact"][];
            /**
             * Queries
             * @default []
             */
            queries: components["schemas"]["QueryRun"][];
            clarification?: components["schemas"]["Clarification"] | null;
            /**
             * Intent
             * @description What the question was taken to ask for.
             */
            intent: string;
            /**
             * About
             * @default []
             */
            about: components["schemas"]["About"][];
            /**
             * Worded By
             * @description The language model that worded it, if one did.
             */
            worded_by?: string | null;
            /**
             * Warnings
             * @description Faults of a model, which the answer had to do without.
             * @default []
             */
            warnings: components["schemas"]["Cause"][];
            /**
             * Question Id
             * @description Its id in the session, if it was asked in one.
             */
            question_id?: string | null;
        };
        /** AnswerFact */
        AnswerFact: {
            /** N */
            n: number;
            /** Text */
            text: string;
            /**
             * Evidence
             * @description Empty only for what the user wrote.
             */
            evidence: components["schemas"]["Evidence"][];
            /**
             * Said
             * @description The words of the user's episodes that it rests on.
             * @default []
             */
            said: components["schemas"]["Said"][];
            /**
             * Queries
             * @description The positions, in the answer's `queries`, of those that found it.
             * @default []
             */
            queries: number[];
        };
        /** Archived */
        Archived: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "fact" | "concept" | "entity" | "association";
            /** Text */
            text: string;
            /**
             * Archived At
             * Format: date-time
             */
            archived_at: string;
            /**
             * Cycle Id
             * @description The run that archived it.
             */
            cycle_id: string;
        };
        /** Arrival */
        Arrival: {
            /** Document Id */
            document_id: string;
            /** Paper Id */
            paper_id: string | null;
            /** Title */
            title: string;
            /**
             * Added At
             * Format: date-time
             */
            added_at: string;
            /**
             * Concerns
             * @description What the session is about, and this document names or cites.
             */
            concerns: components["schemas"]["About"][];
        };
        /** AskRequest */
        AskRequest: {
            /**
             * Collections
             * @description Only documents in one of these, or in a collection within one.
             */
            collections?: string[];
            /**
             * Tags
             * @description Only documents with all of these.
             */
            tags?: string[];
            /** Question */
            question: string;
            /**
             * Session Id
             * @description Keeps the question there. A new id starts a session.
             */
            session_id?: string | null;
            /**
             * User Id
             * @description Whose memory, session, insights and reading list are meant.
             */
            user_id?: string | null;
            /**
             * Use Model
             * @description Whether a configured language model may word the answer.
             */
            use_model?: boolean;
        };
        /** AskedQuestion */
        AskedQuestion: {
            /** Id */
            id: string;
            /** Question */
            question: string;
            /**
             * Asked At
             * Format: date-time
             */
            asked_at: string;
            /** About */
            about: components["schemas"]["About"][];
            /** @description As it was given. Null once a source that it drew on has been deleted. */
            answer: components["schemas"]["Answer"] | null;
        };
        /** Association */
        Association: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "co_occurrence" | "semantic" | "causal" | "temporal" | "same_as";
            /** @description The cause, or the earlier. Other kinds have no direction. */
            source: components["schemas"]["ConceptName"];
            target: components["schemas"]["ConceptName"];
            /**
             * Weight
             * @description From 0 to 1, as of the last daily cycle.
             */
            weight: number;
            /**
             * Occurrences
             * @description Those that it keeps, which are the latest.
             */
            occurrences: number;
            /**
             * Last At
             * @description From when its latest occurrence ages.
             */
            last_at: string | null;
            /** Archived At */
            archived_at: string | null;
        };
        /** Author */
        Author: {
            /**
             * Id
             * @description The author's entity. A stub's authors have none.
             */
            id: string | null;
            /** Name */
            name: string;
            /**
             * Affiliations
             * @default []
             */
            affiliations: string[];
        };
        /** BoardName */
        BoardName: {
            dataset: components["schemas"]["Thing"];
            /** Subset */
            subset: string | null;
            /** Split */
            split: ("train" | "dev" | "test") | null;
            metric: components["schemas"]["Thing"] | null;
            /** Results */
            results: number;
        };
        /** Bridge */
        Bridge: {
            author: components["schemas"]["Thing"];
            /**
             * Betweenness
             * @description The share of shortest co-author paths that pass through them.
             */
            betweenness: number;
            /**
             * Is Only Link
             * @description Whether their group would fall apart without them.
             */
            is_only_link: boolean;
            /** Paper Ids */
            paper_ids: string[];
        };
        /** Cap */
        Cap: {
            /**
             * Token Cap
             * @description Null goes back to the setting `llm_token_cap`.
             */
            token_cap: number | null;
        };
        /** Cause */
        Cause: {
            /** Code */
            code: string;
            /** Message */
            message: string;
        };
        /**
         * CellFields
         * @description Only those that are sent are changed. With none, the cell is confirmed as it is, and no longer held.
         */
        CellFields: {
            /** Value */
            value?: number;
            /** Method */
            method?: string;
            /** Dataset */
            dataset?: string;
            /** Metric */
            metric?: string | null;
            /** Higher Is Better */
            higher_is_better?: boolean | null;
            /** Split */
            split?: ("train" | "dev" | "test") | null;
            /** Subset */
            subset?: string | null;
            /** Setting */
            setting?: string | null;
            /**
             * Origin
             * @enum {string}
             */
            origin?: "proposed" | "baseline_run" | "quoted" | "reproduced" | "corrected";
            /**
             * Held
             * @description True keeps the result out of every analysis.
             */
            held?: boolean;
        };
        /** ChatReply */
        ChatReply: {
            /** Reply */
            reply: string;
            /** Citations */
            citations: components["schemas"]["Citation"][];
            /** Model */
            model: string | null;
            /**
             * Finish Reason
             * @description `stop`, `length`, `content_filter`, or `no_model`.
             */
            finish_reason: string;
            /** Session Id */
            session_id: string;
            /** Message Id */
            message_id: string;
            /**
             * Reply Id
             * @description Null if the reply was not stored.
             */
            reply_id: string | null;
            /**
             * Kept
             * @description Where the message went.
             * @enum {string}
             */
            kept: "memory" | "buffer" | "nowhere";
            /** @description Null for a repeated reply. */
            recalled?: components["schemas"]["Grounds"] | null;
            /**
             * Is Repeat
             * @description It was given before to a message with this id.
             * @default false
             */
            is_repeat: boolean;
            /**
             * Attachments
             * @default []
             */
            attachments: components["schemas"]["Document"][];
            /**
             * Warnings
             * @default []
             */
            warnings: components["schemas"]["Cause"][];
        };
        /** Choice */
        Choice: {
            /** Id */
            id: string;
            /** Label */
            label: string;
            /**
             * Question
             * @description The question with this meaning in it, to be asked as it is.
             */
            question: string;
        };
        /** Citation */
        Citation: {
            /** N */
            n: number;
            /** Kind */
            kind: string;
            /** Document Id */
            document_id: string | null;
            /** Page */
            page: number | null;
            /** Episode Ids */
            episode_ids: string[];
            /** Title */
            title?: string | null;
            /**
             * Quote
             * @description What the model was shown. A repeated reply has none, and no title.
             */
            quote?: string | null;
        };
        /** CitationCheck */
        CitationCheck: {
            /** Missing */
            missing: components["schemas"]["Missing"][];
            /** Stale */
            stale: components["schemas"]["Stale"][];
        };
        /** Cited */
        Cited: {
            /** Paper Id */
            paper_id: string;
            /**
             * Intent
             * @enum {string}
             */
            intent: "extends" | "compares_against" | "uses_dataset" | "uses_method" | "reproduces" | "supports" | "criticizes" | "corrects" | "background";
        };
        /** Citer */
        Citer: {
            paper: components["schemas"]["PaperName"];
            /** Cites */
            cites: components["schemas"]["Cited"][];
        };
        /** Citing */
        Citing: {
            /** Citing Id */
            citing_id: string;
            /** Cited Id */
            cited_id: string;
            /**
             * Intent
             * @enum {string}
             */
            intent: "extends" | "compares_against" | "uses_dataset" | "uses_method" | "reproduces" | "supports" | "criticizes" | "corrects" | "background";
            /** Decided By */
            decided_by: string | null;
            /** Basis */
            basis: string | null;
            /** Contexts */
            contexts: components["schemas"]["Quote"][];
        };
        /** CitingSentence */
        CitingSentence: {
            /**
             * Text
             * @description In a table, the row.
             */
            text: string;
            /** Marker */
            marker: string;
            /** Page */
            page: number;
            /** Section */
            section: string | null;
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Box */
            box: [
                number,
                number,
                number,
                number
            ] | null;
        };
        /** Claim */
        Claim: {
            /** Id */
            id: string;
            /** Text */
            text: string;
            /** Page */
            page: number;
            /** Box */
            box: [
                number,
                number,
                number,
                number
            ] | null;
            /**
             * Type
             * @enum {string}
             */
            type: "comparative" | "causal" | "sota" | "efficiency" | "observational";
            /**
             * Origin
             * @description The rule, or the language model and prompt, that picked it.
             */
            origin?: string | null;
            /** About */
            about: components["schemas"]["Thing"][];
            scope: components["schemas"]["Scope"];
            /**
             * Relations
             * @description From this claim to older ones.
             */
            relations: components["schemas"]["ClaimRelation"][];
            /**
             * Verdict
             * @description Of a claim to the state of the art.
             */
            verdict: ("stands" | "beaten" | "unchecked") | null;
            /**
             * Conflicts
             * @description The earlier results that beat it.
             */
            conflicts: components["schemas"]["Conflict"][];
        };
        /** ClaimRelation */
        ClaimRelation: {
            /**
             * Type
             * @enum {string}
             */
            type: "supports" | "contradicts" | "qualifies";
            /** Claim Id */
            claim_id: string;
            /** Paper Id */
            paper_id: string | null;
            /** Basis */
            basis: string;
            /** Decided By */
            decided_by: string | null;
            /**
             * Result Ids
             * @description The results that the basis quotes.
             */
            result_ids: string[] | null;
            /**
             * Origin
             * @description The language model and prompt, if one decided it.
             */
            origin?: string | null;
        };
        /** Clarification */
        Clarification: {
            /** Text */
            text: string;
            /**
             * Choices
             * @default []
             */
            choices: components["schemas"]["Choice"][];
        };
        /** Community */
        Community: {
            /** Id */
            id: string;
            /** Level */
            level: number;
            /**
             * Size
             * @description How many episodes or documents it holds.
             */
            size: number;
            /** Parent Id */
            parent_id: string | null;
            /**
             * Title
             * @description Its summary's. One with a single source has neither.
             */
            title: string | null;
            summary: components["schemas"]["Summary"] | null;
        };
        /** CommunityInFull */
        CommunityInFull: {
            /** Id */
            id: string;
            /** Level */
            level: number;
            /**
             * Size
             * @description How many episodes or documents it holds.
             */
            size: number;
            /** Parent Id */
            parent_id: string | null;
            /**
             * Title
             * @description Its summary's. One with a single source has neither.
             */
            title: string | null;
            summary: components["schemas"]["Summary"] | null;
            /**
             * Children
             * @description The largest first.
             */
            children: components["schemas"]["Community"][];
            /**
             * Members
             * @description A page of them. At level 1, those of its children.
             */
            members: components["schemas"]["Member"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Concept */
        Concept: {
            /** Id */
            id: string;
            /**
             * Phrase
             * @description As this episode has it.
             */
            phrase: string;
            /**
             * Weight
             * @description Against its best phrase, which has 1.
             */
            weight: number;
        };
        /** ConceptName */
        ConceptName: {
            /** Id */
            id: string;
            /** Phrase */
            phrase: string;
        };
        /** Conflict */
        Conflict: {
            /** Result Id */
            result_id: string;
            /** Paper Id */
            paper_id: string | null;
            /** Basis */
            basis: string;
        };
        /** CorrectCell */
        CorrectCell: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "correct_cell";
            /** Result Id */
            result_id: string;
            fields?: components["schemas"]["CellFields"];
        };
        /** CorrectHeader */
        CorrectHeader: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "correct_header";
            /** Document Id */
            document_id: string;
            fields: components["schemas"]["HeaderFields"];
        };
        /** CorrectedNumber */
        CorrectedNumber: {
            /** Result Id */
            result_id: string;
            /** Method */
            method: string;
            /** Old */
            old: number;
            /** New */
            new: number;
        };
        /** CycleRun */
        CycleRun: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "session" | "daily" | "weekly" | "upkeep";
            /**
             * Trigger
             * @enum {string}
             */
            trigger: "schedule" | "idle" | "request" | "change";
            /**
             * Status
             * @default queued
             * @enum {string}
             */
            status: "queued" | "running" | "done" | "failed";
            /**
             * Dry Run
             * @default false
             */
            dry_run: boolean;
            /** Session Id */
            session_id?: string | null;
            /**
             * Requested At
             * Format: date-time
             */
            requested_at: string;
            /** Finished At */
            finished_at?: string | null;
            /**
             * Counts
             * @description What it did, or in a dry run would do.
             * @default {}
             */
            counts: {
                [key: string]: number;
            };
            /**
             * Warnings
             * @default []
             */
            warnings: components["schemas"]["Cause"][];
            error?: components["schemas"]["Cause"] | null;
        };
        /** DeadLetter */
        DeadLetter: {
            /** Id */
            id: string;
            /** Filename */
            filename: string | null;
            /** Stage */
            stage: string;
            error: components["schemas"]["Cause"] | null;
            /** Attempts */
            attempts: number;
            /**
             * Failed At
             * Format: date-time
             */
            failed_at: string;
        };
        /** Document */
        Document: {
            /** Id */
            id: string;
            /** Filename */
            filename: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "processing" | "done" | "partial" | "failed";
            /**
             * Stage
             * @description The stage that it waits for, is in, or ended at.
             */
            stage: string;
            error: components["schemas"]["Cause"] | null;
            /** @description Why it waits for the operator, if it does. */
            paused: components["schemas"]["Cause"] | null;
            /** Warnings */
            warnings: components["schemas"]["StageNotice"][];
            /** Paper Id */
            paper_id: string | null;
            /** Title */
            title: string | null;
            /** Year */
            year: number | null;
            /** Pages */
            pages: number | null;
            /** Chunks */
            chunks: number | null;
            /** Size */
            size: number;
            /** Sha256 */
            sha256: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** History */
            history: components["schemas"]["Step"][];
            /** @description What the user's reference manager says of it. */
            entry?: components["schemas"]["Entry"] | null;
            /**
             * Collections
             * @description Beside those of its entry.
             * @default []
             */
            collections: string[];
            /**
             * Tags
             * @description Beside those of its entry.
             * @default []
             */
            tags: string[];
        };
        /**
         * DocumentChange
         * @description Each field that is sent replaces what the document had.
         */
        DocumentChange: {
            /** @description Null removes it. */
            entry?: components["schemas"]["Entry"] | null;
            /**
             * Collections
             * @description Beside those of its entry.
             */
            collections?: string[];
            /**
             * Tags
             * @description Beside those of its entry.
             */
            tags?: string[];
        };
        /** Documents */
        Documents: {
            /** Items */
            items: components["schemas"]["Document"][];
        };
        /** Edge */
        Edge: {
            /** Source */
            source: string;
            /** Type */
            type: string;
            /** Target */
            target: string;
            /** Properties */
            properties: {
                [key: string]: unknown;
            };
        };
        /** Edit */
        Edit: {
            /** Id */
            id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Document Id
             * @description The document that it corrects, and with which it is erased.
             */
            document_id: string | null;
            /** Request */
            request: {
                [key: string]: unknown;
            };
        };
        /** Ending */
        Ending: {
            /**
             * Reason
             * @description By another value, by a later statement, by its own words, or by the user.
             * @enum {string}
             */
            reason: "replaced" | "ended" | "stated" | "edited";
            /**
             * Fact Id
             * @description The fact that took its place, if one did.
             */
            fact_id: string | null;
            /** @description Null if they are those of a deleted fact. */
            words: components["schemas"]["Words"] | null;
        };
        /** Entity */
        Entity: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Type
             * @description Its part in the research graph, if it has one.
             */
            type?: ("Method" | "Dataset" | "Metric" | "Task" | "Author" | "Institution" | "Venue") | null;
            /** Kind */
            kind: string;
            /**
             * Aliases
             * @default []
             */
            aliases: string[];
            /**
             * Sources
             * @description How many mentions refer to it. A source has one for each spelling.
             * @default 0
             */
            sources: number;
            /**
             * Paper Id
             * @description The library paper that proposes or introduces it.
             */
            paper_id?: string | null;
            /**
             * Family Key
             * @description The same for all sizes or versions of one method or dataset.
             */
            family_key: string;
        };
        /** EntityInFamily */
        EntityInFamily: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Type
             * @description Its part in the research graph, if it has one.
             */
            type?: ("Method" | "Dataset" | "Metric" | "Task" | "Author" | "Institution" | "Venue") | null;
            /** Kind */
            kind: string;
            /**
             * Aliases
             * @default []
             */
            aliases: string[];
            /**
             * Sources
             * @description How many mentions refer to it. A source has one for each spelling.
             * @default 0
             */
            sources: number;
            /**
             * Paper Id
             * @description The library paper that proposes or introduces it.
             */
            paper_id?: string | null;
            /**
             * Family Key
             * @description The same for all sizes or versions of one method or dataset.
             */
            family_key: string;
            /** Family */
            family: components["schemas"]["Entity"][];
        };
        /**
         * Entry
         * @description What is given ranks above what was read from the file, and below a correction by hand.
         */
        Entry: {
            /** Citation Key */
            citation_key?: string | null;
            /** Kind */
            kind?: ("article-journal" | "paper-conference" | "chapter" | "book" | "thesis" | "report" | "webpage" | "article") | null;
            /** Title */
            title?: string | null;
            /** Authors */
            authors?: components["schemas"]["Person"][];
            /** Editors */
            editors?: components["schemas"]["Person"][];
            /**
             * Date
             * @description 2021, 2021-05 or 2021-05-10.
             */
            date?: string | null;
            /** Venue */
            venue?: string | null;
            /** Volume */
            volume?: string | null;
            /** Issue */
            issue?: string | null;
            /** Pages */
            pages?: string | null;
            /** Publisher */
            publisher?: string | null;
            /** Doi */
            doi?: string | null;
            /** Arxiv Id */
            arxiv_id?: string | null;
            /** Url */
            url?: string | null;
            /**
             * Collections
             * @description A slash parts a collection from one within it.
             */
            collections?: string[];
            /** Tags */
            tags?: string[];
        };
        /** Episode */
        Episode: {
            /** Id */
            id: string;
            /** User Id */
            user_id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "processing" | "retrying" | "paused" | "done" | "partial" | "failed";
            /**
             * Stage
             * @description Where it is, or where it failed.
             */
            stage?: string | null;
            /**
             * Warnings
             * @description What a limit kept from being read.
             */
            warnings: components["schemas"]["Notice"][];
            /** @description Why it is not going on, or what is missing. */
            error?: components["schemas"]["Cause"] | null;
            /**
             * Job Id
             * @description Its batch, as `/dead-letters` names it.
             */
            job_id?: string | null;
            /**
             * Redacted
             * @description The kinds of secret that are masked in its text, title or speaker.
             */
            redacted: ("key" | "password" | "private_key" | "card_number")[];
            /** Session Id */
            session_id?: string | null;
            /**
             * Kind
             * @enum {string}
             */
            kind: "message" | "text" | "json";
            /**
             * Role
             * @enum {string}
             */
            role: "user" | "assistant" | "system" | "tool";
            /** Speaker */
            speaker?: string | null;
            /** Title */
            title?: string | null;
            /** Text */
            text: string;
            /**
             * Occurred At
             * Format: date-time
             */
            occurred_at: string;
            /**
             * Utc Offset Minutes
             * @description The writer's, against which its relative dates were read.
             */
            utc_offset_minutes: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Pinned */
            pinned: boolean;
            /**
             * Information
             * @description From 0 to 1, once it has been read.
             */
            information?: number | null;
            /** Emotion */
            emotion?: number | null;
            /** @description Why it has yielded no facts, if it has not. */
            skipped: components["schemas"]["Cause"] | null;
            /**
             * Model Facts Dropped
             * @description How many of a model's facts its words did not bear out, once a model has read it.
             */
            model_facts_dropped?: number | null;
            /** Fact Ids */
            fact_ids: string[];
            /** Entities */
            entities: components["schemas"]["NamedThing"][];
            /** Concepts */
            concepts: components["schemas"]["Concept"][];
            /** Related */
            related: components["schemas"]["RelatedText"][];
        };
        /** EpisodeChange */
        EpisodeChange: {
            /** Text */
            text?: string | null;
            /** Title */
            title?: string | null;
            /** Speaker */
            speaker?: string | null;
            /** Occurred At */
            occurred_at?: string | null;
            /** Pinned */
            pinned?: boolean | null;
        };
        /** Evidence */
        Evidence: {
            /** Document Id */
            document_id: string;
            /** Page */
            page: number;
            /**
             * Quote
             * @description The sentence, or the table's row, as the document has it.
             */
            quote: string;
            /**
             * Title
             * @description The document's title, or else its file's name.
             */
            title?: string | null;
            /**
             * Box
             * @description Around the words or the cell that bear the fact out.
             */
            box?: [
                number,
                number,
                number,
                number
            ] | null;
            /**
             * Node Id
             * @description The result, claim or other item that was found there.
             */
            node_id?: string | null;
        };
        /** Excerpt */
        Excerpt: {
            /** Before */
            before: string;
            /**
             * Text
             * @description Empty if nothing was found.
             */
            text: string;
            /** After */
            after: string;
        };
        /** Fact */
        Fact: {
            /** Id */
            id: string;
            /** Text */
            text: string;
            /** Subject */
            subject: string;
            /** Predicate */
            predicate: string;
            /** Object */
            object: string;
            /**
             * Category
             * @enum {string}
             */
            category: "personal" | "work" | "preference" | "hobby" | "relationship" | "goal" | "other";
            /**
             * Origin
             * @enum {string}
             */
            origin: "user" | "model" | "document";
            /**
             * Confidence
             * @description That of its surest statement. Repeats do not raise it.
             */
            confidence: number;
            /**
             * Valid At
             * @description Null if it is not known when it began.
             */
            valid_at: string | null;
            /** Invalid At */
            invalid_at: string | null;
            /**
             * Precision
             * @description Of the time that its words give, which is that period's start.
             * @enum {string}
             */
            precision: "instant" | "day" | "week" | "month" | "season" | "quarter" | "year";
            /** Time Words */
            time_words?: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Expired At
             * @description When this version of it gave way to another.
             */
            expired_at: string | null;
            ending: components["schemas"]["Ending"] | null;
            /** Pinned */
            pinned: boolean;
            /** Is Edited */
            is_edited: boolean;
            /**
             * Tier
             * @description A semantic fact is permanent.
             * @default episodic
             * @enum {string}
             */
            tier: "episodic" | "semantic";
            /**
             * Strength
             * @description From 0 to 1, as of the last daily cycle.
             * @default 1
             */
            strength: number;
            /**
             * Archived At
             * @description Recall leaves an archived fact out.
             */
            archived_at?: string | null;
            /** Episode Ids */
            episode_ids: string[];
            /** Document Ids */
            document_ids: string[];
            /**
             * Evidence
             * @description The earliest first. A list of facts gives 5 at most.
             */
            evidence: components["schemas"]["Words"][];
        };
        /** FactChange */
        FactChange: {
            /** Text */
            text?: string | null;
            /** Object */
            object?: string | null;
            /** Category */
            category?: ("personal" | "work" | "preference" | "hobby" | "relationship" | "goal" | "other") | null;
            /** Valid At */
            valid_at?: string | null;
            /** Invalid At */
            invalid_at?: string | null;
            /** Pinned */
            pinned?: boolean | null;
        };
        /** FactHistory */
        FactHistory: {
            /** Id */
            id: string;
            /** Text */
            text: string;
            /** Subject */
            subject: string;
            /** Predicate */
            predicate: string;
            /** Object */
            object: string;
            /**
             * Category
             * @enum {string}
             */
            category: "personal" | "work" | "preference" | "hobby" | "relationship" | "goal" | "other";
            /**
             * Origin
             * @enum {string}
             */
            origin: "user" | "model" | "document";
            /**
             * Confidence
             * @description That of its surest statement. Repeats do not raise it.
             */
            confidence: number;
            /**
             * Valid At
             * @description Null if it is not known when it began.
             */
            valid_at: string | null;
            /** Invalid At */
            invalid_at: string | null;
            /**
             * Precision
             * @description Of the time that its words give, which is that period's start.
             * @enum {string}
             */
            precision: "instant" | "day" | "week" | "month" | "season" | "quarter" | "year";
            /** Time Words */
            time_words?: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Expired At
             * @description When this version of it gave way to another.
             */
            expired_at: string | null;
            ending: components["schemas"]["Ending"] | null;
            /** Pinned */
            pinned: boolean;
            /** Is Edited */
            is_edited: boolean;
            /**
             * Tier
             * @description A semantic fact is permanent.
             * @default episodic
             * @enum {string}
             */
            tier: "episodic" | "semantic";
            /**
             * Strength
             * @description From 0 to 1, as of the last daily cycle.
             * @default 1
             */
            strength: number;
            /**
             * Archived At
             * @description Recall leaves an archived fact out.
             */
            archived_at?: string | null;
            /** Episode Ids */
            episode_ids: string[];
            /** Document Ids */
            document_ids: string[];
            /**
             * Evidence
             * @description The earliest first. A list of facts gives 5 at most.
             */
            evidence: components["schemas"]["Words"][];
            /**
             * Versions
             * @description All that has been believed of it, oldest first.
             */
            versions: components["schemas"]["Fact"][];
        };
        /** Gap */
        Gap: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "never_run" | "metric_unreported" | "never_reproduced" | "task_without_method";
            /** Text */
            text: string;
            method?: components["schemas"]["Thing"] | null;
            dataset?: components["schemas"]["Thing"] | null;
            metric?: components["schemas"]["Thing"] | null;
            task?: components["schemas"]["Thing"] | null;
            /**
             * Paper Ids
             * @description The papers that show it to be a gap. More of them rank it higher.
             */
            paper_ids: string[];
        };
        /**
         * Grounds
         * @description What the model is shown besides the message.
         */
        Grounds: {
            /**
             * Context
             * @default
             */
            context: string;
            /**
             * Tokens
             * @default 0
             */
            tokens: number;
            /**
             * Items
             * @default []
             */
            items: components["schemas"]["RecalledItem"][];
            /**
             * Is Condensed
             * @default false
             */
            is_condensed: boolean;
            /**
             * Turns
             * @description How many earlier messages are shown.
             * @default 0
             */
            turns: number;
            /**
             * Warnings
             * @default []
             */
            warnings: components["schemas"]["Cause"][];
        };
        /** Group */
        Group: {
            /** Authors */
            authors: components["schemas"]["Thing"][];
            /** Paper Ids */
            paper_ids: string[];
            /**
             * Isolated
             * @description Whether it shares no author with the largest group.
             */
            isolated: boolean;
            /**
             * Cites Others
             * @default 0
             */
            cites_others: number;
            /**
             * Cited By Others
             * @default 0
             */
            cited_by_others: number;
        };
        /**
         * HeaderFields
         * @description Only those that are sent are changed. Null clears one.
         */
        HeaderFields: {
            /** Title */
            title?: string | null;
            /** Authors */
            authors?: string[] | null;
            /** Year */
            year?: number | null;
            /** Date */
            date?: string | null;
            /** Venue */
            venue?: string | null;
            /** Doi */
            doi?: string | null;
            /** Arxiv Id */
            arxiv_id?: string | null;
        };
        /** Healthy */
        Healthy: {
            /**
             * Ok
             * @default true
             */
            ok: boolean;
        };
        /** HeldResults */
        HeldResults: {
            paper: components["schemas"]["PaperName"];
            /** Held */
            held: number;
        };
        /** History */
        History: {
            author: components["schemas"]["Thing"];
            /** Affiliations */
            affiliations: components["schemas"]["Affiliation"][];
        };
        /** InFocus */
        InFocus: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "entity" | "concept";
            /** Name */
            name: string;
            /**
             * Weight
             * @description Against the strongest, which has 1.
             */
            weight: number;
        };
        /** Influence */
        Influence: {
            paper: components["schemas"]["PaperName"];
            /** Pagerank */
            pagerank: number;
            /**
             * Citations
             * @description From the library's papers.
             */
            citations: number;
        };
        /** Insight */
        Insight: {
            /** Id */
            id: string;
            /** Session Id */
            session_id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Text */
            text: string | null;
            /** Facts */
            facts: components["schemas"]["AnswerFact"][];
            /**
             * Facts Erased
             * @description Whether its facts went with a source that was deleted.
             */
            facts_erased: boolean;
            /** About */
            about: components["schemas"]["About"][];
        };
        /** IntentChange */
        IntentChange: {
            /**
             * Status
             * @enum {string}
             */
            status: "active" | "suspended" | "resolved";
        };
        /** IntentStep */
        IntentStep: {
            /** Episode Id */
            episode_id: string;
            /**
             * Move
             * @enum {string}
             */
            move: "stated" | "touched" | "resumed" | "parked" | "displaced" | "resolved";
            /**
             * Occurred At
             * Format: date-time
             */
            occurred_at: string;
        };
        /** Label */
        Label: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "collection" | "tag";
            /** Name */
            name: string;
            /** Documents */
            documents: number;
        };
        /** Leaderboard */
        Leaderboard: {
            dataset: components["schemas"]["Thing"];
            /** Subset */
            subset: string | null;
            /** Split */
            split: ("train" | "dev" | "test") | null;
            metric: components["schemas"]["Thing"] | null;
            /** Results */
            results: number;
            /**
             * Higher Is Better
             * @default true
             */
            higher_is_better: boolean;
            /**
             * Rows
             * @default []
             */
            rows: components["schemas"]["LeaderboardRow"][];
            /**
             * Unranked
             * @description People, oracles, and what seem to be one paper's settings.
             * @default []
             */
            unranked: components["schemas"]["LeaderboardRow"][];
            /**
             * Other Boards
             * @description The other versions, subsets, splits and metrics.
             * @default []
             */
            other_boards: components["schemas"]["BoardName"][];
        };
        /** LeaderboardRow */
        LeaderboardRow: {
            method: components["schemas"]["Thing"];
            /** Value */
            value: number;
            /**
             * Standing
             * @description Whose number it is. `quoted` was only copied from elsewhere.
             * @enum {string}
             */
            standing: "proposer" | "independent" | "quoted";
            /**
             * Label
             * @description The method as this result's own row names it.
             */
            label: string;
            /** Setting */
            setting: string | null;
            /** Ensemble */
            ensemble: boolean;
            /** Paper Id */
            paper_id: string;
            /** Result Id */
            result_id: string;
            /** Document Id */
            document_id: string;
            /** Table */
            table: string | null;
            /** Page */
            page: number;
            /** Quote */
            quote: string;
            /**
             * Earlier Version
             * @description Whether a later version of its paper speaks in its place.
             */
            earlier_version: boolean;
            /** @description The erratum's number, which `value` is. `quote` is the old one. */
            corrected: components["schemas"]["Number"] | null;
            /**
             * Assumed
             * @description What its table does not state, and other tables show.
             */
            assumed: string[];
            /** Other Runs */
            other_runs: components["schemas"]["Number"][];
        };
        /** Lineage */
        Lineage: {
            method: components["schemas"]["Entity"];
            /** Ancestors */
            ancestors: components["schemas"]["LineageStep"][];
            /** Descendants */
            descendants: components["schemas"]["LineageStep"][];
        };
        /** LineageStep */
        LineageStep: {
            /** Depth */
            depth: number;
            child: components["schemas"]["Thing"];
            parent: components["schemas"]["Thing"];
            /** Paper Id */
            paper_id: string;
            /** Document Id */
            document_id: string | null;
            /** Page */
            page: number | null;
            /** Quote */
            quote: string | null;
        };
        /**
         * Link
         * @description From the newer statement to the older.
         */
        Link: {
            /**
             * Type
             * @enum {string}
             */
            type: "supports" | "contradicts" | "qualifies" | "beaten" | "misquotes" | "quotes" | "reproduces" | "corrects";
            source: components["schemas"]["Statement"];
            target: components["schemas"]["Statement"];
            /** Basis */
            basis?: string | null;
        };
        /** ListedModel */
        ListedModel: {
            /** Id */
            id: string;
            /**
             * Object
             * @default model
             * @constant
             */
            object: "model";
            /**
             * Created
             * @default 0
             */
            created: number;
            /**
             * Owned By
             * @default citeloom
             */
            owned_by: string;
        };
        /** Loaded */
        Loaded: {
            /**
             * Sections
             * @description How many items each section of the file has.
             */
            sections: {
                [key: string]: number;
            };
            /** Nodes */
            nodes: number;
            /** Edges */
            edges: number;
        };
        /** LookAlike */
        LookAlike: {
            first: components["schemas"]["Thing"];
            second: components["schemas"]["Thing"];
            /** Score */
            score: number | null;
            /** Terms */
            terms: string[] | null;
        };
        /** Mark */
        Mark: {
            /** Page */
            page: number;
            /** Box */
            box: [
                number,
                number,
                number,
                number
            ];
        };
        /** Member */
        Member: {
            /**
             * Id
             * @description As the other routes show it.
             */
            id: string;
            /**
             * Type
             * @enum {string}
             */
            type: "episode" | "document" | "concept" | "entity" | "paper";
            /**
             * Community Id
             * @description Its community of level 0.
             */
            community_id: string;
        };
        /** MemoryEntity */
        MemoryEntity: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "person" | "organisation" | "place" | "topic" | "preference" | "event" | "emotion" | "thing";
            /** Aliases */
            aliases: string[];
            /** Pinned */
            pinned: boolean;
            /** Archived At */
            archived_at?: string | null;
            /**
             * Episodes
             * @description How many name it, are about it, or were said by it.
             */
            episodes: number;
            /**
             * Library Ids
             * @description The library's methods, datasets, authors and papers that it names.
             */
            library_ids: string[];
        };
        /** MemoryIntent */
        MemoryIntent: {
            /** Id */
            id: string;
            /**
             * Text
             * @description The user's own words.
             */
            text: string;
            /** Speaker */
            speaker: string | null;
            /**
             * Status
             * @enum {string}
             */
            status: "active" | "suspended" | "resolved" | "decayed";
            /**
             * Touched At
             * Format: date-time
             */
            touched_at: string;
            /** Episode Ids */
            episode_ids: string[];
            /**
             * Steps
             * @description What each of those episodes did to it, the oldest first.
             */
            steps: components["schemas"]["IntentStep"][];
        };
        /** MemorySession */
        MemorySession: {
            /** Id */
            id: string;
            /**
             * State
             * @enum {string}
             */
            state: "open" | "ended";
            /** Turns */
            turns: number;
            /**
             * Last Turn At
             * Format: date-time
             */
            last_turn_at: string;
            /** Ended At */
            ended_at: string | null;
            /** @description As of its last end. A session of small talk has none. */
            summary: components["schemas"]["Summary"] | null;
        };
        /** Merge */
        Merge: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "merge";
            /**
             * Ids
             * @description Entities or papers. The first stays.
             */
            ids: string[];
        };
        /**
         * Metrics
         * @description Nothing that is archived counts.
         */
        Metrics: {
            /**
             * Phi
             * @description s / (1 + s), where s is twice the associations' total weight over the concepts.
             * @default 0
             */
            phi: number;
            /**
             * Temporal Integration
             * @description The share of concepts that tag episodes of two days or more.
             * @default 0
             */
            temporal_integration: number;
            /**
             * Self Reference Depth
             * @description The most facts in a shortest chain from a speaker to an entity.
             * @default 0
             */
            self_reference_depth: number;
            /**
             * Causal Density
             * @description The share of associations that are causal.
             * @default 0
             */
            causal_density: number;
            /**
             * Concepts
             * @default 0
             */
            concepts: number;
            /**
             * Associations
             * @default 0
             */
            associations: number;
            /**
             * Note
             * @default These are graph statistics. They do not measure consciousness.
             */
            note: string;
        };
        /** Missing */
        Missing: {
            /** Paper Id */
            paper_id: string;
            /** Title */
            title: string | null;
            /** Score */
            score: number;
            /** Reasons */
            reasons: components["schemas"]["Reason"][];
        };
        /** ModelList */
        ModelList: {
            /**
             * Object
             * @default list
             * @constant
             */
            object: "list";
            /** Data */
            data: components["schemas"]["ListedModel"][];
        };
        /** NamedThing */
        NamedThing: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Link
             * @enum {string}
             */
            link: "spoken_by" | "about" | "mentions";
        };
        /** NearMiss */
        NearMiss: {
            first: components["schemas"]["Entity"];
            second: components["schemas"]["Entity"];
        };
        /** Network */
        Network: {
            /** Entities */
            entities: components["schemas"]["NetworkEntity"][];
            /** Ties */
            ties: components["schemas"]["Tie"][];
        };
        /** NetworkEntity */
        NetworkEntity: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "person" | "organisation" | "place" | "topic" | "preference" | "event" | "emotion" | "thing";
            /** Mentions */
            mentions: number;
            /** Community Id */
            community_id: string | null;
        };
        /** NewCycle */
        NewCycle: {
            /**
             * User Id
             * @description Without it, the library.
             */
            user_id?: string | null;
            /**
             * Kind
             * @enum {string}
             */
            kind: "daily" | "weekly";
            /**
             * Dry Run
             * @description Count what it would do, and change nothing.
             */
            dry_run?: boolean;
            /**
             * Wait
             * @description Answer only when it has finished.
             */
            wait?: boolean;
        };
        /** NewInsight */
        NewInsight: {
            /** Text */
            text?: string | null;
            /**
             * Question Id
             * @description A question of this session, whose facts are saved.
             */
            question_id?: string | null;
            /**
             * Facts
             * @description Their numbers. By default, all.
             */
            facts?: number[] | null;
            /**
             * About
             * @description Entities and papers, beside those it names.
             */
            about?: string[];
        };
        /** NewSession */
        NewSession: {
            /**
             * Id
             * @description One is made up if it is left out.
             */
            id?: string | null;
            /** User Id */
            user_id?: string | null;
            /** Title */
            title?: string | null;
        };
        /** Node */
        Node: {
            /** Id */
            id: string;
            /**
             * Type
             * @enum {string}
             */
            type: "Document" | "Chunk" | "Mention" | "Entity" | "Header" | "Reference" | "Citation" | "Paper" | "Result" | "Claim" | "Statement";
            /** Properties */
            properties: {
                [key: string]: unknown;
            };
        };
        /**
         * Notice
         * @description Something that the user should know about a source that was processed.
         */
        Notice: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /**
             * Pages
             * @default []
             */
            pages: number[];
            /**
             * Partial
             * @default false
             */
            partial: boolean;
        };
        /** Number */
        Number: {
            method: components["schemas"]["Thing"];
            /** Value */
            value: number;
            /**
             * Standing
             * @description Whose number it is. `quoted` was only copied from elsewhere.
             * @enum {string}
             */
            standing: "proposer" | "independent" | "quoted";
            /**
             * Label
             * @description The method as this result's own row names it.
             */
            label: string;
            /** Setting */
            setting: string | null;
            /** Ensemble */
            ensemble: boolean;
            /** Paper Id */
            paper_id: string;
            /** Result Id */
            result_id: string;
            /** Document Id */
            document_id: string;
            /** Table */
            table: string | null;
            /** Page */
            page: number;
            /** Quote */
            quote: string;
            /**
             * Earlier Version
             * @description Whether a later version of its paper speaks in its place.
             */
            earlier_version: boolean;
        };
        /** Page[Archived] */
        Page_Archived_: {
            /** Items */
            items: components["schemas"]["Archived"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Arrival] */
        Page_Arrival_: {
            /** Items */
            items: components["schemas"]["Arrival"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[AskedQuestion] */
        Page_AskedQuestion_: {
            /** Items */
            items: components["schemas"]["AskedQuestion"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Association] */
        Page_Association_: {
            /** Items */
            items: components["schemas"]["Association"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Bridge] */
        Page_Bridge_: {
            /** Items */
            items: components["schemas"]["Bridge"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Citer] */
        Page_Citer_: {
            /** Items */
            items: components["schemas"]["Citer"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Community] */
        Page_Community_: {
            /** Items */
            items: components["schemas"]["Community"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[CycleRun] */
        Page_CycleRun_: {
            /** Items */
            items: components["schemas"]["CycleRun"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[DeadLetter] */
        Page_DeadLetter_: {
            /** Items */
            items: components["schemas"]["DeadLetter"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Document] */
        Page_Document_: {
            /** Items */
            items: components["schemas"]["Document"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Edge] */
        Page_Edge_: {
            /** Items */
            items: components["schemas"]["Edge"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Edit] */
        Page_Edit_: {
            /** Items */
            items: components["schemas"]["Edit"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Entity] */
        Page_Entity_: {
            /** Items */
            items: components["schemas"]["Entity"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Episode] */
        Page_Episode_: {
            /** Items */
            items: components["schemas"]["Episode"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Fact] */
        Page_Fact_: {
            /** Items */
            items: components["schemas"]["Fact"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Gap] */
        Page_Gap_: {
            /** Items */
            items: components["schemas"]["Gap"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Group] */
        Page_Group_: {
            /** Items */
            items: components["schemas"]["Group"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[HeldResults] */
        Page_HeldResults_: {
            /** Items */
            items: components["schemas"]["HeldResults"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Influence] */
        Page_Influence_: {
            /** Items */
            items: components["schemas"]["Influence"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Insight] */
        Page_Insight_: {
            /** Items */
            items: components["schemas"]["Insight"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Label] */
        Page_Label_: {
            /** Items */
            items: components["schemas"]["Label"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Link] */
        Page_Link_: {
            /** Items */
            items: components["schemas"]["Link"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[MemoryEntity] */
        Page_MemoryEntity_: {
            /** Items */
            items: components["schemas"]["MemoryEntity"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[MemoryIntent] */
        Page_MemoryIntent_: {
            /** Items */
            items: components["schemas"]["MemoryIntent"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[MemorySession] */
        Page_MemorySession_: {
            /** Items */
            items: components["schemas"]["MemorySession"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[NearMiss] */
        Page_NearMiss_: {
            /** Items */
            items: components["schemas"]["NearMiss"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Node] */
        Page_Node_: {
            /** Items */
            items: components["schemas"]["Node"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[PaperSummary] */
        Page_PaperSummary_: {
            /** Items */
            items: components["schemas"]["PaperSummary"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Reading] */
        Page_Reading_: {
            /** Items */
            items: components["schemas"]["Reading"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Session] */
        Page_Session_: {
            /** Items */
            items: components["schemas"]["Session"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[SourceUsage] */
        Page_SourceUsage_: {
            /** Items */
            items: components["schemas"]["SourceUsage"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Summary] */
        Page_Summary_: {
            /** Items */
            items: components["schemas"]["Summary"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[Synthesis] */
        Page_Synthesis_: {
            /** Items */
            items: components["schemas"]["Synthesis"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[User] */
        Page_User_: {
            /** Items */
            items: components["schemas"]["User"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[WantedPaper] */
        Page_WantedPaper_: {
            /** Items */
            items: components["schemas"]["WantedPaper"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Page[WorkspaceInfo] */
        Page_WorkspaceInfo_: {
            /** Items */
            items: components["schemas"]["WorkspaceInfo"][];
            /** Next Cursor */
            next_cursor?: string | null;
        };
        /** Paper */
        Paper: {
            /**
             * Results
             * @default []
             */
            results: components["schemas"]["Result"][];
            /**
             * Proposes
             * @default []
             */
            proposes: components["schemas"]["Proposal"][];
            /**
             * Introduces
             * @default []
             */
            introduces: components["schemas"]["Role"][];
            /**
             * Uses
             * @default []
             */
            uses: components["schemas"]["Role"][];
            /**
             * Evaluates On
             * @default []
             */
            evaluates_on: components["schemas"]["Role"][];
            /**
             * Tasks
             * @default []
             */
            tasks: components["schemas"]["Task"][];
            /** Id */
            id: string;
            /** In Library */
            in_library: boolean;
            /** Title */
            title?: string | null;
            /** Year */
            year?: number | null;
            /**
             * Date
             * @description As precise as the paper gives it: 2021, 2021-05 or 2021-05-10.
             */
            date?: string | null;
            /** Venue */
            venue?: string | null;
            /** Doi */
            doi?: string | null;
            /** Arxiv Id */
            arxiv_id?: string | null;
            /**
             * Citation Key
             * @description The user's own, from a reference manager.
             */
            citation_key?: string | null;
            /** Authors */
            authors: components["schemas"]["Author"][];
            /**
             * Document Ids
             * @description The first is the one that the other fields come from.
             */
            document_ids: string[];
            /** Abstract */
            abstract?: string | null;
            /**
             * Sections
             * @default []
             */
            sections: components["schemas"]["Section"][];
            /**
             * References
             * @default []
             */
            references: components["schemas"]["Reference"][];
            /**
             * Claims
             * @default []
             */
            claims: components["schemas"]["Claim"][];
            /**
             * Versions
             * @description The first speaks for the paper.
             * @default []
             */
            versions: components["schemas"]["Version"][];
            /**
             * Corrects
             * @description The papers that it is an erratum to.
             * @default []
             */
            corrects: string[];
            /**
             * Corrected By
             * @default []
             */
            corrected_by: string[];
        };
        /** PaperName */
        PaperName: {
            /** Id */
            id: string;
            /** Title */
            title?: string | null;
            /** Year */
            year?: number | null;
            /**
             * In Library
             * @default true
             */
            in_library: boolean;
        };
        /** PaperSummary */
        PaperSummary: {
            /** Id */
            id: string;
            /** In Library */
            in_library: boolean;
            /** Title */
            title?: string | null;
            /** Year */
            year?: number | null;
            /**
             * Date
             * @description As precise as the paper gives it: 2021, 2021-05 or 2021-05-10.
             */
            date?: string | null;
            /** Venue */
            venue?: string | null;
            /** Doi */
            doi?: string | null;
            /** Arxiv Id */
            arxiv_id?: string | null;
            /**
             * Citation Key
             * @description The user's own, from a reference manager.
             */
            citation_key?: string | null;
            /** Authors */
            authors: components["schemas"]["Author"][];
            /**
             * Document Ids
             * @description The first is the one that the other fields come from.
             */
            document_ids: string[];
        };
        /** Person */
        Person: {
            /**
             * Family
             * @description Or the whole name of a body.
             */
            family: string;
            /** Given */
            given?: string | null;
            /** Suffix */
            suffix?: string | null;
        };
        /** Place */
        Place: {
            /** Title */
            title: string;
            /** Filename */
            filename: string;
            /** Paper Id */
            paper_id: string | null;
            /** Is Pdf */
            is_pdf: boolean;
            /** Page */
            page: number;
            /**
             * Marks
             * @description A result's cell, or each printed line of a quote. Only a PDF has any.
             */
            marks: components["schemas"]["Mark"][];
            excerpt: components["schemas"]["Excerpt"];
        };
        /** Proposal */
        Proposal: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Kind */
            kind: string;
            /** Page */
            page: number;
            /** Quote */
            quote: string;
            /**
             * Extends
             * @default []
             */
            extends: components["schemas"]["Thing"][];
            /**
             * Similar To
             * @default []
             */
            similar_to: components["schemas"]["Thing"][];
        };
        /** QueryRun */
        QueryRun: {
            /** Name */
            name: string;
            /** Cypher */
            cypher: string;
            /** Params */
            params: {
                [key: string]: unknown;
            };
        };
        /** Quote */
        Quote: {
            /** Document Id */
            document_id: string;
            /** Page */
            page: number;
            /** Text */
            text: string;
        };
        /** Reading */
        Reading: {
            /** Id */
            id: string;
            /** Session Id */
            session_id: string;
            /** Paper Id */
            paper_id: string;
            /**
             * Title
             * @description Null if the paper is no longer in the workspace.
             */
            title: string | null;
            /** In Library */
            in_library: boolean;
            /** Note */
            note: string | null;
            /** Read */
            read: boolean;
            /**
             * Added At
             * Format: date-time
             */
            added_at: string;
        };
        /** ReadingChange */
        ReadingChange: {
            /** Note */
            note?: string | null;
            /** Read */
            read?: boolean;
        };
        /** Reason */
        Reason: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "stronger_result" | "look_alike" | "introduces_dataset" | "shared_dataset";
            /** Text */
            text: string;
            /** Result Id */
            result_id?: string | null;
        };
        /** RecallRequest */
        RecallRequest: {
            /** Query */
            query: string;
            /** User Id */
            user_id: string;
            /**
             * Token Budget
             * @description The most that `context` may have, in cl100k_base tokens.
             */
            token_budget?: number;
            /**
             * K
             * @description The most items.
             */
            k?: number;
            /**
             * Documents
             * @description Search the library too.
             */
            documents?: boolean;
            /**
             * Rewrite
             * @description Have a model rewrite the query as questions, and search by them too.
             */
            rewrite?: boolean;
            /**
             * Asked At
             * @description What "now" and "last week" are read against. By default, now.
             */
            asked_at?: string | null;
        };
        /** Recalled */
        Recalled: {
            /**
             * Context
             * @description The items as one `<memory>` block for a prompt, or empty.
             */
            context: string;
            /** Tokens */
            tokens: number;
            /**
             * Items
             * @description Best first.
             */
            items: components["schemas"]["RecalledItem"][];
            /**
             * Questions
             * @description What a model rewrote the query as.
             * @default []
             */
            questions: string[];
            /**
             * Warnings
             * @default []
             */
            warnings: components["schemas"]["Cause"][];
        };
        /** RecalledItem */
        RecalledItem: {
            /**
             * N
             * @description Its mark in the context.
             */
            n: number;
            /**
             * Kind
             * @enum {string}
             */
            kind: "fact" | "episode" | "chunk" | "summary" | "intent";
            /** Text */
            text: string;
            /**
             * Score
             * @description The sum of its `signals`. It compares the items of one reply.
             */
            score: number;
            /**
             * Reasons
             * @description Why it was chosen, the strongest reason first.
             */
            reasons: string[];
            /**
             * Signals
             * @description What each signal has added to its score.
             * @default {}
             */
            signals: {
                [key: string]: number;
            };
            /**
             * Id
             * @description That of the fact, episode, chunk, summary or intent.
             */
            id?: string | null;
            /**
             * Episode Ids
             * @default []
             */
            episode_ids: string[];
            /** Document Id */
            document_id?: string | null;
            /** Page */
            page?: number | null;
            /** Title */
            title?: string | null;
            /** Speaker */
            speaker?: string | null;
            /** Occurred At */
            occurred_at?: string | null;
            /**
             * Valid At
             * @description A fact's.
             */
            valid_at?: string | null;
            /**
             * Invalid At
             * @description When a fact, or all that an episode states, ceased to hold.
             */
            invalid_at?: string | null;
            /**
             * Sentences
             * @description A summary's, each with its sources.
             * @default []
             */
            sentences: components["schemas"]["Sentence"][];
            /**
             * Is Cut
             * @description Only a part of it was within the budget.
             * @default false
             */
            is_cut: boolean;
        };
        /** Receipt */
        Receipt: {
            /** Id */
            id: string;
            /** User Id */
            user_id: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "processing" | "retrying" | "paused" | "done" | "partial" | "failed";
            /**
             * Stage
             * @description Where it is, or where it failed.
             */
            stage?: string | null;
            /**
             * Warnings
             * @description What a limit kept from being read.
             */
            warnings: components["schemas"]["Notice"][];
            /** @description Why it is not going on, or what is missing. */
            error?: components["schemas"]["Cause"] | null;
            /**
             * Job Id
             * @description Its batch, as `/dead-letters` names it.
             */
            job_id?: string | null;
            /**
             * Redacted
             * @description The kinds of secret that are masked in its text, title or speaker.
             */
            redacted: ("key" | "password" | "private_key" | "card_number")[];
            /** Is New */
            is_new: boolean;
        };
        /** Receipts */
        Receipts: {
            /** Items */
            items: components["schemas"]["Receipt"][];
        };
        /**
         * Reference
         * @description One entry of the reference list, with its fields as that entry gives them.
         */
        Reference: {
            /** Id */
            id: string;
            /** Paper Id */
            paper_id: string;
            /** In Library */
            in_library: boolean;
            /** Label */
            label?: string | null;
            /** Title */
            title?: string | null;
            /** Authors */
            authors: string[];
            /** Year */
            year?: number | null;
            /** Venue */
            venue?: string | null;
            /** Doi */
            doi?: string | null;
            /** Arxiv Id */
            arxiv_id?: string | null;
            /** Url */
            url?: string | null;
            /** Text */
            text: string;
            /** Page */
            page: number;
            /** Intent */
            intent?: ("extends" | "compares_against" | "uses_dataset" | "uses_method" | "reproduces" | "supports" | "criticizes" | "corrects" | "background") | null;
            /**
             * Intent Decided By
             * @description `graph`, `sentence`, `model`, or `default` where nothing cites it.
             */
            intent_decided_by?: string | null;
            /**
             * Intent Basis
             * @description What the graph shows, or the rule or model that read the sentence.
             */
            intent_basis?: string | null;
            /** Contexts */
            contexts: components["schemas"]["CitingSentence"][];
        };
        /** RelatedText */
        RelatedText: {
            /**
             * Type
             * @enum {string}
             */
            type: "episode" | "chunk";
            /** Id */
            id: string;
            /**
             * Document Id
             * @description A chunk's.
             */
            document_id: string | null;
            /**
             * Weight
             * @description The cosine of the two texts' vectors.
             */
            weight: number;
        };
        /** Relation */
        Relation: {
            first: components["schemas"]["PaperName"];
            second: components["schemas"]["PaperName"];
            /** Citations */
            citations: components["schemas"]["Citing"][];
            /**
             * Citation Path
             * @description A shortest chain of citations from one to the other.
             */
            citation_path: components["schemas"]["PaperName"][];
            /**
             * Lineage
             * @description A chain of extensions from one's method to the other's.
             */
            lineage: components["schemas"]["LineageStep"][];
            /** Look Alikes */
            look_alikes: components["schemas"]["LookAlike"][];
            /**
             * Links
             * @description Between their claims and results.
             */
            links: components["schemas"]["Link"][];
            /** Shared Authors */
            shared_authors: components["schemas"]["Thing"][];
            /** Shared Datasets */
            shared_datasets: components["schemas"]["Thing"][];
            /** Shared Methods */
            shared_methods: components["schemas"]["Thing"][];
            /** Shared References */
            shared_references: components["schemas"]["PaperName"][];
            /** Cited Together By */
            cited_together_by: components["schemas"]["PaperName"][];
        };
        /** Rename */
        Rename: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "rename";
            /** Id */
            id: string;
            /** Name */
            name: string;
        };
        /** Replay */
        Replay: {
            /**
             * Ids
             * @description Leave out to replay them all.
             */
            ids?: string[] | null;
        };
        /** Replayed */
        Replayed: {
            /** Replayed */
            replayed: string[];
        };
        /** Restoral */
        Restoral: {
            /**
             * Id
             * @description One item.
             */
            id?: string | null;
            /**
             * Cycle Id
             * @description All that one run archived.
             */
            cycle_id?: string | null;
        };
        /** Restored */
        Restored: {
            /** Restored */
            restored: number;
        };
        /** Result */
        Result: {
            /** Id */
            id: string;
            method: components["schemas"]["Thing"];
            /**
             * Label
             * @description The method as the table prints it.
             */
            label: string;
            /** @description Named "unknown", with the result held, where the paper names none. */
            dataset: components["schemas"]["Thing"];
            metric: components["schemas"]["Thing"] | null;
            /** Higher Is Better */
            higher_is_better?: boolean | null;
            /** Split */
            split?: ("train" | "dev" | "test") | null;
            /** Subset */
            subset?: string | null;
            /** Setting */
            setting?: string | null;
            /**
             * Value
             * @description From 0 to 100 for a percentage, however the table writes it.
             */
            value: number;
            /** Spread */
            spread?: number | null;
            /** Printed */
            printed: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "proposed" | "baseline_run" | "quoted" | "reproduced" | "corrected";
            /** Confidence */
            confidence: number;
            /**
             * Held
             * @description Whether it is too doubtful to be used without review.
             */
            held: boolean;
            /** Doubts */
            doubts: string[];
            /** Document Id */
            document_id: string;
            /** Table */
            table?: string | null;
            /** Page */
            page: number;
            /** Box */
            box?: [
                number,
                number,
                number,
                number
            ] | null;
            /**
             * Quoted From
             * @description The id of the result that it repeats.
             */
            quoted_from?: string | null;
            /**
             * Misquotes
             * @description Whether that result has another number.
             * @default false
             */
            misquotes: boolean;
            /** Reproduces */
            reproduces?: string | null;
            /** Corrected By */
            corrected_by?: string | null;
            /**
             * Edit Ids
             * @description The user's corrections of it.
             * @default []
             */
            edit_ids: string[];
        };
        /** Rights */
        Rights: {
            /** May Write */
            may_write: boolean;
            /**
             * User Id
             * @description The one user whose memory it reaches.
             */
            user_id: string | null;
            /**
             * All Users
             * @description With neither this nor a `user_id`, it has the library alone.
             */
            all_users: boolean;
        };
        /** Role */
        Role: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Kind */
            kind: string;
            /** Page */
            page: number;
            /** Quote */
            quote: string;
        };
        /** Said */
        Said: {
            /** Episode Id */
            episode_id: string;
            /** Quote */
            quote: string;
            /** Speaker */
            speaker?: string | null;
            /** Said At */
            said_at?: string | null;
        };
        /** Scope */
        Scope: {
            /** Datasets */
            datasets: components["schemas"]["Thing"][];
            /** Metrics */
            metrics: components["schemas"]["Thing"][];
            /** Subsets */
            subsets: string[];
        };
        /** SearchHit */
        SearchHit: {
            /** Text */
            text: string;
            /** Score */
            score: number;
            /** Document Id */
            document_id: string;
            /** Page */
            page: number;
            /** Chunk Id */
            chunk_id: string;
            /** Kind */
            kind: string;
            /** Heading */
            heading: string | null;
            /** Start */
            start: number;
            /** End */
            end: number;
            /**
             * Box
             * @description Left, top, right and bottom, in points from the page's top left corner.
             */
            box: [
                number,
                number,
                number,
                number
            ] | null;
            /** Filename */
            filename: string;
            /** Title */
            title: string | null;
            /** Year */
            year: number | null;
        };
        /** SearchRequest */
        SearchRequest: {
            /**
             * Collections
             * @description Only documents in one of these, or in a collection within one.
             */
            collections?: string[];
            /**
             * Tags
             * @description Only documents with all of these.
             */
            tags?: string[];
            /** Query */
            query: string;
            /** K */
            k?: number;
            /** Document Ids */
            document_ids?: string[] | null;
            /**
             * Year From
             * @description Inclusive. A bound leaves out documents with no year.
             */
            year_from?: number | null;
            /**
             * Year To
             * @description Inclusive.
             */
            year_to?: number | null;
        };
        /** SearchResult */
        SearchResult: {
            /** Items */
            items: components["schemas"]["SearchHit"][];
            /**
             * Warnings
             * @description Why the search used keywords alone, if it did.
             */
            warnings: components["schemas"]["Cause"][];
        };
        /** Section */
        Section: {
            /** Title */
            title: string;
            /** Number */
            number: string | null;
            /** Level */
            level: number;
            /** Page */
            page: number;
            /**
             * Parent
             * @description An index into the paper's sections.
             */
            parent: number | null;
            /** Appendix */
            appendix: boolean;
        };
        /** Sentence */
        Sentence: {
            /** Text */
            text: string;
            /** Sources */
            sources: components["schemas"]["Source"][];
        };
        /** Session */
        Session: {
            /** Id */
            id: string;
            /** User Id */
            user_id: string | null;
            /**
             * Title
             * @description Its first question, unless it was given one.
             */
            title: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Active At
             * Format: date-time
             */
            active_at: string;
            /**
             * Last Visit
             * Format: date-time
             * @description When its user had last been here, before the present visit.
             */
            last_visit: string;
        };
        /** SessionChange */
        SessionChange: {
            /** Title */
            title: string;
        };
        /** SessionEnd */
        SessionEnd: {
            /**
             * Dry Run
             * @description Count what it would do, and change nothing.
             */
            dry_run?: boolean;
            /**
             * Wait
             * @description Answer only when it has finished.
             */
            wait?: boolean;
        };
        /**
         * Source
         * @description The words that a sentence rests on.
         */
        Source: {
            /** Source Id */
            source_id: string;
            /** Quote */
            quote: string;
            /** Episode Id */
            episode_id?: string | null;
            /** Speaker */
            speaker?: string | null;
            /** Document Id */
            document_id?: string | null;
            /** Title */
            title?: string | null;
            /** Page */
            page?: number | null;
            /**
             * Said At
             * @description For a document, the start of its year, if that is known.
             */
            said_at?: string | null;
        };
        /** SourceUsage */
        SourceUsage: {
            /** Calls */
            calls: number;
            /** Input Tokens */
            input_tokens: number;
            /** Output Tokens */
            output_tokens: number;
            /** Stage */
            stage: string;
            /** Model */
            model: string;
            /** Source Id */
            source_id: string;
        };
        /** SplitOff */
        SplitOff: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "split";
            /**
             * Id
             * @description An entity, or a paper with several versions.
             */
            id: string;
            /**
             * Document Ids
             * @description Where it means something else.
             */
            document_ids?: string[];
            /**
             * Names
             * @description The spellings that mean something else.
             */
            names?: string[];
        };
        /** StageNotice */
        StageNotice: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /**
             * Pages
             * @default []
             */
            pages: number[];
            /**
             * Partial
             * @default false
             */
            partial: boolean;
            /** Stage */
            stage: string;
        };
        /** StageUsage */
        StageUsage: {
            /** Calls */
            calls: number;
            /** Input Tokens */
            input_tokens: number;
            /** Output Tokens */
            output_tokens: number;
            /** Stage */
            stage: string;
            /** Model */
            model: string;
        };
        /** Stale */
        Stale: {
            /** Paper Id */
            paper_id: string;
            /** Title */
            title: string | null;
            /** Correction Id */
            correction_id: string;
            /**
             * Quoted
             * @description The corrected numbers that it repeats as they were.
             */
            quoted: components["schemas"]["CorrectedNumber"][];
        };
        /**
         * Statement
         * @description A claim or a result.
         */
        Statement: {
            /** Id */
            id: string;
            paper: components["schemas"]["PaperName"];
            /** Document Id */
            document_id: string;
            /** Page */
            page: number;
            /**
             * Text
             * @description A claim's sentence, or a result's row label and cell.
             */
            text: string;
        };
        /** Status */
        Status: {
            /**
             * Pending
             * @description Unfinished sources, dirty keys and erasures. At 0, reads show every change.
             */
            pending: number;
            /**
             * Paused
             * @description Sources that wait for the operator, for the reasons in `pause_reasons`.
             */
            paused: number;
            /**
             * Failed
             * @description Dead letters.
             */
            failed: number;
            /**
             * Documents
             * @description How many documents have each status.
             */
            documents: {
                [key: string]: number;
            };
            /**
             * Stages
             * @description How many pending sources and erasures are at each stage.
             */
            stages: {
                [key: string]: number;
            };
            /** Dirty Keys */
            dirty_keys: number;
            /** Pause Reasons */
            pause_reasons: components["schemas"]["Cause"][];
        };
        /**
         * Step
         * @description One entry of a job's history.
         */
        Step: {
            /** Number */
            number: number;
            /** Run */
            run: number;
            /** Stage */
            stage: string;
            /**
             * Event
             * @enum {string}
             */
            event: "queued" | "started" | "finished" | "retrying" | "paused" | "failed";
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "processing" | "done" | "partial" | "failed";
            /**
             * At
             * Format: date-time
             */
            at: string;
            cause?: components["schemas"]["Cause"] | null;
        };
        /** Summary */
        Summary: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "community" | "session" | "synthesis" | "pattern" | "trait";
            /**
             * Level
             * @description A community's. Those of a higher level hold those of the one below.
             * @default 0
             */
            level: number;
            /** Title */
            title: string;
            /** Sentences */
            sentences: components["schemas"]["Sentence"][];
            /**
             * Size
             * @description How many episodes or documents it stands for.
             */
            size: number;
            /**
             * Begins
             * @description The earliest of those that were read for it.
             */
            begins: string | null;
            /** Ends */
            ends: string | null;
            /**
             * Written At
             * Format: date-time
             */
            written_at: string;
            /**
             * Written By
             * @description The rule or the model.
             */
            written_by: string;
        };
        /** Synthesis */
        Synthesis: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "community" | "session" | "synthesis" | "pattern" | "trait";
            /**
             * Level
             * @description A community's. Those of a higher level hold those of the one below.
             * @default 0
             */
            level: number;
            /** Title */
            title: string;
            /** Sentences */
            sentences: components["schemas"]["Sentence"][];
            /**
             * Size
             * @description How many episodes or documents it stands for.
             */
            size: number;
            /**
             * Begins
             * @description The earliest of those that were read for it.
             */
            begins: string | null;
            /** Ends */
            ends: string | null;
            /**
             * Written At
             * Format: date-time
             */
            written_at: string;
            /**
             * Written By
             * @description The rule or the model.
             */
            written_by: string;
            /** Session Id */
            session_id: string | null;
            /** Episode Ids */
            episode_ids: string[];
            /**
             * Extends
             * @description The id of the earlier one that it continues.
             */
            extends: string | null;
        };
        /** Task */
        Task: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /** Kind */
            kind: string;
            /** Page */
            page: number;
            /** Quote */
            quote: string;
            /**
             * Of
             * @description The paper's methods and datasets that are for this task.
             */
            of: string[];
        };
        /** Thing */
        Thing: {
            /** Id */
            id: string;
            /** Name */
            name: string;
        };
        /** ThingChange */
        ThingChange: {
            /** Name */
            name?: string | null;
            /** Kind */
            kind?: ("person" | "organisation" | "place" | "topic" | "preference" | "event" | "emotion" | "thing") | null;
            /** Pinned */
            pinned?: boolean | null;
        };
        /** ThingMerge */
        ThingMerge: {
            /**
             * Into
             * @description The entity whose id and name the two are to have.
             */
            into: string;
        };
        /** ThingSplit */
        ThingSplit: {
            /**
             * Name
             * @description One of its names.
             */
            name: string;
        };
        /** Tie */
        Tie: {
            /** Source */
            source: string;
            /** Target */
            target: string;
            /**
             * Predicate
             * @description Of a fact that holds now. Null if they are only named together.
             */
            predicate: string | null;
        };
        /** Turn */
        Turn: {
            /**
             * Role
             * @enum {string}
             */
            role: "user" | "assistant";
            /** Text */
            text: string;
            /** Speaker */
            speaker?: string | null;
            /** Id */
            id: string;
            /**
             * Occurred At
             * Format: date-time
             */
            occurred_at: string;
            /**
             * Kept
             * @description `memory` for an episode, and `buffer` for a turn of a read-only chat.
             * @enum {string}
             */
            kept: "memory" | "buffer" | "nowhere";
        };
        /** Turns */
        Turns: {
            /** Items */
            items: components["schemas"]["Turn"][];
        };
        /** Usage */
        Usage: {
            /** Calls */
            calls: number;
            /** Input Tokens */
            input_tokens: number;
            /** Output Tokens */
            output_tokens: number;
            /** Token Cap */
            token_cap: number | null;
            /** Stages */
            stages: components["schemas"]["StageUsage"][];
        };
        /** User */
        User: {
            /** User Id */
            user_id: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** Version */
        Version: {
            /** Title */
            title: string | null;
            /** Date */
            date: string | null;
            /** Venue */
            venue: string | null;
            /** Doi */
            doi: string | null;
            /** Published */
            published: boolean;
            /** Document Ids */
            document_ids: string[];
        };
        /** WantedPaper */
        WantedPaper: {
            /** Id */
            id: string;
            /** Title */
            title?: string | null;
            /** Year */
            year?: number | null;
            /**
             * In Library
             * @default true
             */
            in_library: boolean;
            /** Authors */
            authors: string[] | null;
            /** Venue */
            venue: string | null;
            /** Doi */
            doi: string | null;
            /** Arxiv Id */
            arxiv_id: string | null;
            /** Cited By */
            cited_by: string[];
            /**
             * Relied On
             * @description How many of those cite it as more than background.
             */
            relied_on: number;
        };
        /**
         * Words
         * @description A sentence of an episode or of a document.
         */
        Words: {
            /**
             * Quote
             * @description Empty if the sentence also states a fact that has been deleted.
             */
            quote: string;
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Episode Id */
            episode_id: string | null;
            /** Document Id */
            document_id: string | null;
            /** Page */
            page: number | null;
            /** Speaker */
            speaker: string | null;
            /**
             * Said At
             * Format: date-time
             */
            said_at: string;
            /**
             * Read By
             * @description The rule or model that read it.
             */
            read_by: string;
        };
        /** WorkingMemory */
        WorkingMemory: {
            /**
             * Items
             * @description The strongest first.
             */
            items: components["schemas"]["InFocus"][];
            /**
             * Episode Ids
             * @description Its turns, the latest first.
             */
            episode_ids: string[];
            /** Expires At */
            expires_at: string | null;
        };
        /** WorkspaceInfo */
        WorkspaceInfo: {
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Is Gold
             * @description Whether it holds a gold graph, and so takes no uploads or edits.
             * @default false
             */
            is_gold: boolean;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    list_workspaces: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WorkspaceInfo_"];
                };
            };
        };
    };
    get_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspace: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkspaceInfo"];
                };
            };
        };
    };
    create_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspace: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkspaceInfo"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkspaceInfo"];
                };
            };
        };
    };
    delete_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspace: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Hidden, and still being erased */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    get_key_rights: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rights"];
                };
            };
        };
    };
    list_documents: {
        parameters: {
            query?: {
                status?: ("queued" | "processing" | "done" | "partial" | "failed") | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Document_"];
                };
            };
        };
    };
    upload_documents: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** Format: binary */
                    file?: string;
                    files?: string[];
                };
            };
        };
        responses: {
            /** @description The workspace has these bytes already */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"] | components["schemas"]["Documents"];
                };
            };
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"] | components["schemas"]["Documents"];
                };
            };
        };
    };
    get_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"];
                };
            };
        };
    };
    delete_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    change_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DocumentChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"];
                };
            };
        };
    };
    retry_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"];
                };
            };
        };
    };
    reprocess_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"];
                };
            };
        };
    };
    get_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/pdf": unknown;
                    "application/octet-stream": unknown;
                };
            };
        };
    };
    list_labels: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Label_"];
                };
            };
        };
    };
    place_evidence: {
        parameters: {
            query?: {
                page?: number;
                quote?: string;
                /** @description A result, claim or other item. */
                node_id?: string;
            };
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Place"];
                };
            };
        };
    };
    list_papers: {
        parameters: {
            query?: {
                in_library?: boolean;
                collection?: string[] | null;
                tag?: string[] | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_PaperSummary_"];
                };
            };
        };
    };
    get_paper: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                paper_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Paper"];
                };
            };
        };
    };
    list_entities: {
        parameters: {
            query?: {
                name?: string | null;
                type?: ("Method" | "Dataset" | "Metric" | "Task" | "Author" | "Institution" | "Venue") | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Entity_"];
                };
            };
        };
    };
    get_entity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                entity_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntityInFamily"];
                };
            };
        };
    };
    get_relation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                paper_id: string;
                other_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Relation"];
                };
            };
        };
    };
    get_lineage: {
        parameters: {
            query: {
                /** @description A name, an alias or an id. */
                method: string;
                depth?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Lineage"];
                };
            };
        };
    };
    get_leaderboard: {
        parameters: {
            query: {
                /** @description A name, an alias or an id. */
                dataset: string;
                metric?: string | null;
                split?: ("train" | "dev" | "test") | null;
                subset?: string | null;
                /** @description Prefer the leaderboard that does not state what is not given. */
                exact?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leaderboard"];
                };
            };
        };
    };
    list_disagreements: {
        parameters: {
            query?: {
                type?: ("contradicts" | "beaten" | "misquotes" | "corrects" | "qualifies") | null;
                paper_id?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Link_"];
                };
            };
        };
    };
    check_paper: {
        parameters: {
            query?: {
                min_score?: number;
            };
            header?: never;
            path: {
                paper_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CitationCheck"];
                };
            };
        };
    };
    check_draft: {
        parameters: {
            query?: {
                min_score?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": {
                    /** Format: binary */
                    file?: string;
                    files?: string[];
                };
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CitationCheck"];
                };
            };
        };
    };
    get_citation_map: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Citer_"];
                };
            };
        };
    };
    rank_papers: {
        parameters: {
            query?: {
                with_stubs?: boolean;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Influence_"];
                };
            };
        };
    };
    list_wanted_papers: {
        parameters: {
            query?: {
                min_citations?: number;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WantedPaper_"];
                };
            };
        };
    };
    list_gaps: {
        parameters: {
            query?: {
                kind?: ("never_run" | "metric_unreported" | "never_reproduced" | "task_without_method") | null;
                dataset?: string | null;
                method?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Gap_"];
                };
            };
        };
    };
    list_bridges: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Bridge_"];
                };
            };
        };
    };
    list_groups: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Group_"];
                };
            };
        };
    };
    get_affiliations: {
        parameters: {
            query: {
                /** @description A name, an alias or an id. */
                author: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["History"];
                };
            };
        };
    };
    list_edits: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Edit_"];
                };
            };
        };
    };
    make_edit: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Merge"] | components["schemas"]["SplitOff"] | components["schemas"]["Rename"] | components["schemas"]["CorrectHeader"] | components["schemas"]["CorrectCell"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edit"];
                };
            };
        };
    };
    undo_edit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                edit_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    list_held_results: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_HeldResults_"];
                };
            };
        };
    };
    list_near_misses: {
        parameters: {
            query?: {
                type?: "Method" | "Dataset" | "Task" | "Institution" | "Venue";
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_NearMiss_"];
                };
            };
        };
    };
    load_gold: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": Record<string, never>;
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Loaded"];
                };
            };
        };
    };
    search_library: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SearchRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResult"];
                };
            };
        };
    };
    list_nodes: {
        parameters: {
            query?: {
                type?: ("Document" | "Chunk" | "Mention" | "Entity" | "Header" | "Reference" | "Citation" | "Paper" | "Result" | "Claim" | "Statement") | null;
                document_id?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Node_"];
                };
            };
        };
    };
    get_node: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                node_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Node"];
                };
            };
        };
    };
    list_edges: {
        parameters: {
            query?: {
                type?: string | null;
                node_id?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Edge_"];
                };
            };
        };
    };
    list_episodes: {
        parameters: {
            query: {
                cursor?: string | null;
                limit?: number;
                user_id: string;
                session_id?: string | null;
                pinned?: boolean | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Episode_"];
                };
            };
        };
    };
    add_episodes: {
        parameters: {
            query?: {
                wait?: boolean;
            };
            header?: {
                /** @description Gives ids to the episodes that have none. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Episodes */
                    episodes: {
                        /**
                         * Id
                         * @description Unique for its user. Sending it again adds nothing.
                         */
                        id?: string | null;
                        /** User Id */
                        user_id: string;
                        /** Session Id */
                        session_id?: string | null;
                        /**
                         * Kind
                         * @enum {string}
                         */
                        kind?: "message" | "text" | "json";
                        /**
                         * Role
                         * @enum {string}
                         */
                        role?: "user" | "assistant" | "system" | "tool";
                        /**
                         * Speaker
                         * @description Who "I" is. By default, the `user_id`.
                         */
                        speaker?: string | null;
                        /**
                         * Title
                         * @description What a text is about.
                         */
                        title?: string | null;
                        /** Text */
                        text: string;
                        /**
                         * Occurred At
                         * @description With the writer's own offset. By default, now.
                         */
                        occurred_at?: string | null;
                    }[];
                    /**
                     * Wait
                     * @description Answer only when reads show them.
                     */
                    wait?: boolean;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipts"];
                };
            };
        };
    };
    get_episode: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path: {
                episode_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Episode"];
                };
            };
        };
    };
    delete_episode: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path: {
                episode_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    change_episode: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path: {
                episode_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EpisodeChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Episode"];
                };
            };
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    list_facts: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
                /** @description True in the world at this time. By default, now. */
                valid_at?: string | null;
                /** @description As we knew it at this time. By default, now. */
                known_at?: string | null;
                /** @description Whenever it was true, in place of `valid_at`. */
                all_times?: boolean;
                /** @description Any of its names. */
                subject?: string | null;
                /** @description Its subject or its object. */
                entity_id?: string | null;
                predicate?: string | null;
                category?: ("personal" | "work" | "preference" | "hobby" | "relationship" | "goal" | "other") | null;
                origin?: ("user" | "model" | "document") | null;
                pinned?: boolean | null;
                archived?: boolean | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Fact_"];
                };
            };
        };
    };
    get_fact: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                fact_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FactHistory"];
                };
            };
        };
    };
    delete_fact: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                fact_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    change_fact: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                fact_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FactChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FactHistory"];
                };
            };
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    reinstate_fact: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                fact_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FactHistory"];
                };
            };
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    list_memory_entities: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
                /** @description Any of its names. */
                name?: string | null;
                kind?: ("person" | "organisation" | "place" | "topic" | "preference" | "event" | "emotion" | "thing") | null;
                pinned?: boolean | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_MemoryEntity_"];
                };
            };
        };
    };
    get_memory_entity: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                thing_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryEntity"];
                };
            };
        };
    };
    delete_memory_entity: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                thing_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    change_memory_entity: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                thing_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ThingChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryEntity"];
                };
            };
        };
    };
    merge_memory_entity: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                thing_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ThingMerge"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryEntity"];
                };
            };
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    split_memory_entity: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                thing_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ThingSplit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryEntity"];
                };
            };
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    get_memory_graph: {
        parameters: {
            query: {
                user_id: string;
                /** @description The most entities. The most named come first. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Network"];
                };
            };
        };
    };
    list_users: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_User_"];
                };
            };
        };
    };
    export_memory: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/jsonl": unknown;
                };
            };
        };
    };
    erase_memory: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted, and still counted as pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    recall_context: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RecallRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recalled"];
                };
            };
        };
    };
    get_working_memory: {
        parameters: {
            query: {
                user_id: string;
                session_id?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkingMemory"];
                };
            };
        };
    };
    list_memory_sessions: {
        parameters: {
            query: {
                cursor?: string | null;
                limit?: number;
                user_id: string;
                state?: ("open" | "ended") | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_MemorySession_"];
                };
            };
        };
    };
    end_memory_session: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SessionEnd"] | null;
            };
        };
        responses: {
            /** @description It has finished */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleRun"];
                };
            };
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleRun"];
                };
            };
        };
    };
    list_syntheses: {
        parameters: {
            query: {
                cursor?: string | null;
                limit?: number;
                user_id: string;
                session_id?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Synthesis_"];
                };
            };
        };
    };
    list_intents: {
        parameters: {
            query: {
                cursor?: string | null;
                limit?: number;
                user_id: string;
                status?: ("active" | "suspended" | "resolved" | "decayed") | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_MemoryIntent_"];
                };
            };
        };
    };
    delete_intent: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path: {
                intent_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    change_intent: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path: {
                intent_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["IntentChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MemoryIntent"];
                };
            };
        };
    };
    list_communities: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
                /** @description 0 is fine. 1 is coarse, and holds those of 0. */
                level?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Community_"];
                };
            };
        };
    };
    get_community: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                community_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommunityInFull"];
                };
            };
        };
    };
    list_summaries: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
                kind?: ("community" | "session" | "synthesis" | "pattern" | "trait") | null;
                /** @description Only those that end at or after this time. */
                since?: string | null;
                /** @description Only those that begin at or before this time. */
                until?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Summary_"];
                };
            };
        };
    };
    get_summary: {
        parameters: {
            query?: {
                /** @description Without it, only what the workspace's documents state. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                summary_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Summary"];
                };
            };
        };
    };
    list_cycles: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                /** @description Without it, the library. */
                user_id?: string | null;
                kind?: ("session" | "daily" | "weekly" | "upkeep") | null;
                status?: ("queued" | "running" | "done" | "failed") | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_CycleRun_"];
                };
            };
        };
    };
    run_cycle: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCycle"];
            };
        };
        responses: {
            /** @description It has finished */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleRun"];
                };
            };
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleRun"];
                };
            };
        };
    };
    get_cycle: {
        parameters: {
            query?: {
                /** @description Without it, the library. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                run_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CycleRun"];
                };
            };
        };
    };
    list_associations: {
        parameters: {
            query: {
                cursor?: string | null;
                limit?: number;
                user_id: string;
                kind?: ("co_occurrence" | "semantic" | "causal" | "temporal" | "same_as") | null;
                /** @description At either end. */
                concept_id?: string | null;
                archived?: boolean | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Association_"];
                };
            };
        };
    };
    list_archive: {
        parameters: {
            query: {
                cursor?: string | null;
                limit?: number;
                user_id: string;
                kind?: ("fact" | "concept" | "entity" | "association") | null;
                cycle_id?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Archived_"];
                };
            };
        };
    };
    restore_archived: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Restoral"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Restored"];
                };
            };
        };
    };
    get_memory_metrics: {
        parameters: {
            query: {
                user_id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Metrics"];
                };
            };
        };
    };
    ask_question: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AskRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Answer"];
                };
            };
        };
    };
    stream_answer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AskRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
        };
    };
    send_message: {
        parameters: {
            query?: never;
            header?: {
                /** @description In place of the message's `id`. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** User Id */
                    user_id: string;
                    /** Message */
                    message: string;
                    /**
                     * Session Id
                     * @description A new id begins a session. With none, one is made up.
                     */
                    session_id?: string | null;
                    /**
                     * Id
                     * @description The message's. Sending it again stores nothing twice.
                     */
                    id?: string | null;
                    /**
                     * Speaker
                     * @description Who "I" is. By default, the `user_id`.
                     */
                    speaker?: string | null;
                    /**
                     * System
                     * @description The system prompt. It is not stored.
                     */
                    system?: string | null;
                    /**
                     * History
                     * @description Earlier turns, oldest first, to show in place of the stored ones.
                     */
                    history?: {
                        /**
                         * Role
                         * @enum {string}
                         */
                        role: "user" | "assistant";
                        /** Text */
                        text: string;
                        /** Speaker */
                        speaker?: string | null;
                    }[] | null;
                    /** Attachments */
                    attachments?: {
                        /** Filename */
                        filename: string;
                        /** Text */
                        text?: string | null;
                        /**
                         * Content
                         * @description The file's bytes in base64, in place of `text`.
                         */
                        content?: string | null;
                    }[];
                    /**
                     * Token Budget
                     * @description For what is recalled. With 0, nothing is.
                     */
                    token_budget?: number | null;
                    /**
                     * Read Only
                     * @description Keep this turn out of long-term memory.
                     */
                    read_only?: boolean | null;
                    /**
                     * Condense
                     * @description Have the main model condense what is recalled.
                     */
                    condense?: boolean | null;
                    /**
                     * Ingest
                     * @description Add the attachments to the library. If not, they are refused.
                     */
                    ingest?: boolean | null;
                    /**
                     * Rewrite
                     * @description Have a model rewrite the message as questions to recall by.
                     */
                    rewrite?: boolean;
                    /**
                     * Documents
                     * @description Recall from the library too.
                     */
                    documents?: boolean;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChatReply"];
                };
            };
        };
    };
    stream_reply: {
        parameters: {
            query?: never;
            header?: {
                /** @description In place of the message's `id`. */
                "idempotency-key"?: string | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** User Id */
                    user_id: string;
                    /** Message */
                    message: string;
                    /**
                     * Session Id
                     * @description A new id begins a session. With none, one is made up.
                     */
                    session_id?: string | null;
                    /**
                     * Id
                     * @description The message's. Sending it again stores nothing twice.
                     */
                    id?: string | null;
                    /**
                     * Speaker
                     * @description Who "I" is. By default, the `user_id`.
                     */
                    speaker?: string | null;
                    /**
                     * System
                     * @description The system prompt. It is not stored.
                     */
                    system?: string | null;
                    /**
                     * History
                     * @description Earlier turns, oldest first, to show in place of the stored ones.
                     */
                    history?: {
                        /**
                         * Role
                         * @enum {string}
                         */
                        role: "user" | "assistant";
                        /** Text */
                        text: string;
                        /** Speaker */
                        speaker?: string | null;
                    }[] | null;
                    /** Attachments */
                    attachments?: {
                        /** Filename */
                        filename: string;
                        /** Text */
                        text?: string | null;
                        /**
                         * Content
                         * @description The file's bytes in base64, in place of `text`.
                         */
                        content?: string | null;
                    }[];
                    /**
                     * Token Budget
                     * @description For what is recalled. With 0, nothing is.
                     */
                    token_budget?: number | null;
                    /**
                     * Read Only
                     * @description Keep this turn out of long-term memory.
                     */
                    read_only?: boolean | null;
                    /**
                     * Condense
                     * @description Have the main model condense what is recalled.
                     */
                    condense?: boolean | null;
                    /**
                     * Ingest
                     * @description Add the attachments to the library. If not, they are refused.
                     */
                    ingest?: boolean | null;
                    /**
                     * Rewrite
                     * @description Have a model rewrite the message as questions to recall by.
                     */
                    rewrite?: boolean;
                    /**
                     * Documents
                     * @description Recall from the library too.
                     */
                    documents?: boolean;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
        };
    };
    read_buffer: {
        parameters: {
            query: {
                user_id: string;
                session_id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Turns"];
                };
            };
        };
    };
    clear_buffer: {
        parameters: {
            query: {
                user_id: string;
                session_id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    list_sessions: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Session_"];
                };
            };
        };
    };
    create_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewSession"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    delete_session: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    rename_session: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SessionChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
        };
    };
    list_questions: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AskedQuestion_"];
                };
            };
        };
    };
    list_insights: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Insight_"];
                };
            };
        };
    };
    create_insight: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewInsight"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Insight"];
                };
            };
        };
    };
    delete_insight: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                insight_id: string;
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    get_reading_list: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Reading_"];
                };
            };
        };
    };
    put_on_reading_list: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                paper_id: string;
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ReadingChange"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reading"];
                };
            };
        };
    };
    take_off_reading_list: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                paper_id: string;
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    get_news: {
        parameters: {
            query?: {
                /** @description With an offset. By default, the session's `last_visit`. */
                since?: string | null;
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Arrival_"];
                };
            };
        };
    };
    export_references: {
        parameters: {
            query?: {
                format?: "bibtex" | "ris" | "csl-json";
                in_library?: boolean;
                collection?: string[] | null;
                tag?: string[] | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-bibtex": unknown;
                    "application/x-research-info-systems": unknown;
                    "application/vnd.citationstyles.csl+json": unknown;
                };
            };
        };
    };
    export_leaderboard: {
        parameters: {
            query: {
                format?: "csv" | "markdown" | "latex";
                /** @description A name, an alias or an id. */
                dataset: string;
                metric?: string | null;
                split?: ("train" | "dev" | "test") | null;
                subset?: string | null;
                /** @description Prefer the leaderboard that does not state what is not given. */
                exact?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": unknown;
                    "text/markdown": unknown;
                    "application/x-tex": unknown;
                };
            };
        };
    };
    export_graph: {
        parameters: {
            query?: {
                /** @description By default, papers and entities. */
                type?: ("Document" | "Chunk" | "Mention" | "Entity" | "Header" | "Reference" | "Citation" | "Paper" | "Result" | "Claim" | "Statement")[] | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/graphml+xml": unknown;
                };
            };
        };
    };
    export_answer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AskRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/markdown": unknown;
                };
            };
        };
    };
    export_session: {
        parameters: {
            query?: {
                /** @description By default the key's user, or else no user. */
                user_id?: string | null;
            };
            header?: never;
            path: {
                session_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/markdown": unknown;
                };
            };
        };
    };
    create_completion: {
        parameters: {
            query?: {
                /** @description Ignored. */
                "api-version"?: string | null;
            };
            header?: {
                /** @description Whose memory it is, in UTF-8. */
                "X-Citeloom-User"?: string[] | null;
                /** @description The same. */
                "X-OpenWebUI-User-Id"?: string[] | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Messages */
                    messages: ({
                        /** Role */
                        role: string;
                        /** Content */
                        content?: string | {
                            [key: string]: unknown;
                        }[] | null;
                        /**
                         * Name
                         * @description Who "I" is in a user's message.
                         */
                        name?: string | null;
                    } & {
                        [key: string]: unknown;
                    })[];
                    /**
                     * Model
                     * @description Whatever it names, the configured model answers.
                     */
                    model?: string | null;
                    /** Stream */
                    stream?: boolean | null;
                    /**
                     * User
                     * @description Whose memory it is.
                     */
                    user?: string | null;
                    /**
                     * Safety Identifier
                     * @description In place of `user`.
                     */
                    safety_identifier?: string | null;
                    /** MemoryOptions */
                    citeloom?: {
                        /**
                         * Session Id
                         * @description By default, one for each day.
                         */
                        session_id?: string | null;
                        /**
                         * Token Budget
                         * @description For what is recalled. With 0, nothing is.
                         */
                        token_budget?: number | null;
                        /**
                         * Read Only
                         * @description Store nothing.
                         */
                        read_only?: boolean | null;
                        /**
                         * Documents
                         * @description Recall from the library too.
                         */
                        documents?: boolean;
                    };
                } & {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                    "text/event-stream": unknown;
                };
            };
        };
    };
    create_completion_for_user: {
        parameters: {
            query?: {
                /** @description Ignored. */
                "api-version"?: string | null;
            };
            header?: {
                /** @description Whose memory it is, in UTF-8. */
                "X-Citeloom-User"?: string[] | null;
                /** @description The same. */
                "X-OpenWebUI-User-Id"?: string[] | null;
            };
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Messages */
                    messages: ({
                        /** Role */
                        role: string;
                        /** Content */
                        content?: string | {
                            [key: string]: unknown;
                        }[] | null;
                        /**
                         * Name
                         * @description Who "I" is in a user's message.
                         */
                        name?: string | null;
                    } & {
                        [key: string]: unknown;
                    })[];
                    /**
                     * Model
                     * @description Whatever it names, the configured model answers.
                     */
                    model?: string | null;
                    /** Stream */
                    stream?: boolean | null;
                    /**
                     * User
                     * @description Whose memory it is.
                     */
                    user?: string | null;
                    /**
                     * Safety Identifier
                     * @description In place of `user`.
                     */
                    safety_identifier?: string | null;
                    /** MemoryOptions */
                    citeloom?: {
                        /**
                         * Session Id
                         * @description By default, one for each day.
                         */
                        session_id?: string | null;
                        /**
                         * Token Budget
                         * @description For what is recalled. With 0, nothing is.
                         */
                        token_budget?: number | null;
                        /**
                         * Read Only
                         * @description Store nothing.
                         */
                        read_only?: boolean | null;
                        /**
                         * Documents
                         * @description Recall from the library too.
                         */
                        documents?: boolean;
                    };
                } & {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                    "text/event-stream": unknown;
                };
            };
        };
    };
    list_models: {
        parameters: {
            query?: {
                /** @description Ignored. */
                "api-version"?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelList"];
                };
            };
        };
    };
    list_models_for_user: {
        parameters: {
            query?: {
                /** @description Ignored. */
                "api-version"?: string | null;
            };
            header?: never;
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelList"];
                };
            };
        };
    };
    call_mcp: {
        parameters: {
            query?: {
                /** @description Whose memory the tools reach. */
                user_id?: string | null;
            };
            header?: {
                /** @description Whose memory it is, in UTF-8. */
                "X-Citeloom-User"?: string[] | null;
                /** @description The same. */
                "X-OpenWebUI-User-Id"?: string[] | null;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": Record<string, never>;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
        };
    };
    call_mcp_for_user: {
        parameters: {
            query?: never;
            header?: {
                /** @description Whose memory it is, in UTF-8. */
                "X-Citeloom-User"?: string[] | null;
                /** @description The same. */
                "X-OpenWebUI-User-Id"?: string[] | null;
            };
            path: {
                user_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": Record<string, never>;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
        };
    };
    get_usage: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Usage"];
                };
            };
        };
    };
    list_source_usage: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SourceUsage_"];
                };
            };
        };
    };
    put_token_cap: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Cap"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Usage"];
                };
            };
        };
    };
    get_status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
        };
    };
    list_dead_letters: {
        parameters: {
            query?: {
                cursor?: string | null;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_DeadLetter_"];
                };
            };
        };
    };
    replay_dead_letters: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Replay"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Replayed"];
                };
            };
        };
    };
    follow_document: {
        parameters: {
            query?: never;
            header?: {
                "last-event-id"?: number;
            };
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
        };
    };
    follow_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                };
            };
        };
    };
    live: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Healthy"];
                };
            };
        };
    };
    ready: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Healthy"];
                };
            };
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
